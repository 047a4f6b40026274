import type { JsonObject } from "@/lib/base/json/value";
import { stringifyJson } from "@/lib/base/json/write";
import { DeadlineError, HoldpointError, refusalText, whyHeld } from "@/lib/client/errors";
import { Holdpoint } from "@/lib/client/holdpoint";
import type { ToolEvent } from "./event";
import { HOSTS } from "./hosts/all";
import { plainName, textOf } from "./hosts/host";
import { lightFetch } from "./light-fetch";
import type { HookOptions } from "./options";
import { projectRoot } from "./project-root";

function forTheModel(error: unknown): never {
  if (error instanceof DeadlineError && error.approvalUrl) {
    throw new Error(
      `it is waiting for approval at ${error.approvalUrl}. Tell the user, then repeat exactly the same call.${whyHeld(error)}`,
    );
  }
  throw error instanceof HoldpointError ? new Error(refusalText(error)) : error;
}

/** Judges the call in an event, and returns what to print. It throws if the tool must not run. */
export async function judge(event: ToolEvent, options: HookOptions): Promise<JsonObject | null> {
  const { name, input, fields } = event;
  const host = HOSTS[options.hostId];
  const readings = host.mcpTools(name, fields);
  const gated = options.gatedServers.map(plainName);
  const [mcp] = readings;
  if (mcp && readings.every(({ server }) => gated.includes(plainName(server)))) return null;

  // Kept out of the hash, these let a repeat find its approval.
  const incidental = Object.hasOwn(host.incidental, name) ? host.incidental[name] : undefined;
  const isIncidental = ([field, value]: [string, unknown]): boolean =>
    Boolean(incidental?.includes(field)) && typeof value === (field === "description" ? "string" : "number");
  const aside = Object.fromEntries(Object.entries(input).filter(isIncidental));
  const args = Object.fromEntries(Object.entries(input).filter((entry) => !isIncidental(entry)));

  const permit = await new Holdpoint({ fetch: lightFetch })
    .authorize(mcp ? `${mcp.server}.${mcp.tool}` : name, args, {
      agentId: options.hostId,
      callId: null,
      deadlineMs: options.deadline * 1000,
      withdrawAtDeadline: false,
      conversationId: textOf(fields.session_id),
      justification: textOf(aside.description),
      skill: mcp?.server,
      acceptsEdits: host.takesEdits(name, fields),
      callContext: {
        cwd: textOf(fields.cwd) ?? process.cwd(),
        project_root: projectRoot(host.startFolder(fields)),
      },
    })
    .catch(forTheModel);

  const { approvalId, editNote } = permit;
  const isRewritten =
    editNote || (permit.verdict === "sanitize" && stringifyJson(permit.arguments) !== stringifyJson(args));
  const toRun = { ...permit.arguments, ...aside };
  if (approvalId) {
    const { expectOutcome } = await import("./outcome");
    expectOutcome({ ...event, input: toRun }, { approvalId, editNote: host.answerAfter && editNote });
  }
  return host.answer({ approved: approvalId !== null, input: isRewritten ? toRun : null, editNote });
}
