import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import envPaths from "env-paths";
import type { JsonObject } from "@/lib/base/json/value";
import { canonicalJson } from "@/lib/base/json/write";
import { Approvals } from "@/lib/client/approvals";
import { DAY_MS } from "@/lib/client/patience";
import type { ToolEvent } from "./event";
import type { Host } from "./hosts/host";
import { lightFetch } from "./light-fetch";

/** The events before and after a call reach different processes. A file here passes the approval's id between them. */
const FOLDER = join(envPaths("holdpoint", { suffix: "" }).cache, "running");

interface Running {
  approvalId: string;
  editNote?: string;
}

/** Gemini CLI gives calls no id. */
function fileOf({ name, input, fields }: ToolEvent): string {
  const call = canonicalJson([fields.session_id ?? null, name, fields.tool_use_id ?? input]);
  return join(FOLDER, createHash("sha256").update(call).digest("hex"));
}

export function expectOutcome(event: ToolEvent, { approvalId, editNote = "" }: Running): void {
  try {
    mkdirSync(FOLDER, { recursive: true, mode: 0o700 });
    writeFileSync(fileOf(event), `${approvalId}\n${editNote}`);
    for (const file of readdirSync(FOLDER).map((name) => join(FOLDER, name)))
      if (statSync(file).mtimeMs < Date.now() - DAY_MS) rmSync(file);
  } catch {
    // The approval is spent by now, so the call runs even if its outcome cannot be reported.
  }
}

/** Does nothing for a call that needed no approval. Gives what to print. */
export async function reportOutcome(event: ToolEvent, host: Host): Promise<JsonObject | null> {
  const file = fileOf(event);
  if (!existsSync(file)) return null;
  const [approvalId = "", ...noteLines] = readFileSync(file, "utf8").split("\n");
  rmSync(file);
  const outcome = host.outcome(event.fields);
  if (outcome) await new Approvals({ fetch: lightFetch }).report(approvalId, outcome.status, outcome.summary);
  const editNote = noteLines.join("\n");
  return editNote && host.answerAfter ? host.answerAfter(editNote) : null;
}
