import { z } from "zod";
import { hashJson } from "@/lib/base/json/hash";
import { isJsonObject, type JsonObject, type JsonValue } from "@/lib/base/json/value";
import { stringifyJson } from "@/lib/base/json/write";
import { TooSlowHere } from "@/lib/base/runtime/too-slow-here";
import { ApiError } from "@/lib/base/wire/error";
import type { Issue } from "@/lib/base/wire/validate";
import { now, type Key } from "@/lib/db/client";
import { judgeBestCase } from "@/lib/engine/best-case";
import { Budget, QUICK_SHARES } from "@/lib/engine/budget";
import { editableSteps, MAX_EDITABLE_PATHS } from "@/lib/engine/editable-paths";
import { isSameValue, typeFault, type Edit } from "@/lib/engine/edits";
import { KnownArgs } from "@/lib/engine/known-args";
import { formatPath } from "@/lib/engine/path";
import type { Step } from "@/lib/engine/path-walk";
import { MAX_VALUE_BYTES } from "@/lib/engine/shown-args";
import { policiesOf, policyInForce } from "@/lib/features/policies/in-force";
import type { Asked } from "./demands";
import { editablePathsOf, refusalOfEdited } from "./edits";
import type { Approval } from "./record";
import type { Shown } from "./shown-args";

export const editsSchema = z
  .record(z.string().max(1000), z.custom<JsonValue>())
  // JSON leaves out a script's undefined values, and that slip must not approve the original.
  .refine((edits) => Object.keys(edits).length > 0, {
    error: "must name a path, such as $.amount. To approve the call as it is, leave edits out",
  })
  .refine((edits) => Object.keys(edits).length <= MAX_EDITABLE_PATHS, {
    error: `must have at most ${MAX_EDITABLE_PATHS} paths`,
  })
  .describe("New values by path, each of the type that it had and up to 16 KiB as JSON.");

export interface CheckedEdits {
  /** Only those that change something. */
  edits: Edit[];
  /** Of the edited arguments, if the card shows them all. */
  argsHash: string | null;
}

export const editsNotOffered = (why: string): ApiError =>
  new ApiError(409, "edits_not_offered", `edits: ${why} Approve the call as it is, or reject it.`);

/** An edit, or what is wrong with it. */
function readEdit(steps: Step[], after: JsonValue, known: KnownArgs): Edit | string {
  const found = known.at(steps);
  if ("unknown" in found)
    return `is ${found.unknown === "masked" ? "masked" : "cut short or not shown"}, so it cannot be changed`;
  const before = found.value ?? null;
  if (before === null) return "has no value in this call, so it cannot be changed";
  const bytes = Buffer.byteLength(stringifyJson(after));
  if (bytes > MAX_VALUE_BYTES) return `must be at most ${MAX_VALUE_BYTES} bytes as JSON, and is ${bytes}`;
  return typeFault(before, after) ?? { path: formatPath(steps), before, after };
}

/** Throws an error that names each path at fault. */
export function readEdits(approval: Approval, shown: Shown | undefined, given: JsonObject): CheckedEdits {
  const listed = editablePathsOf(approval);
  if (!listed) throw editsNotOffered("this call's sender does not accept edits.");
  const known = new KnownArgs(shown?.args ?? null);
  const edits: Edit[] = [];
  const issues: Issue[] = [];
  for (const [field, after] of Object.entries(given)) {
    const steps = editableSteps(field);
    const edit =
      steps && listed.includes(formatPath(steps))
        ? readEdit(steps, after, known)
        : `is not a path that this hold lets you change${listed.length > 0 ? `: use ${listed.join(" or ")}` : ""}`;
    if (typeof edit === "string") issues.push({ field, message: edit });
    else if (edits.some(({ path }) => path === edit.path)) issues.push({ field, message: "is given twice" });
    else edits.push(edit);
  }
  if (issues.length > 0) {
    const text = issues.map(({ field, message }) => `${field.slice(0, 120)} ${message}`).join("; ");
    throw new ApiError(400, "invalid_edit", `edits: ${text}.`, { metadata: { issues } });
  }
  const changes = edits.filter(({ before, after }) => !isSameValue(before, after));
  const whole = new KnownArgs(shown?.args ?? null, changes).at([]);
  return { edits: changes, argsHash: "value" in whole && whole.value ? hashJson(whole.value) : null };
}

function contextOf({ contextHash }: Approval, shown: Shown | undefined): JsonObject | null | undefined {
  if (contextHash === null) return null;
  const known = new KnownArgs(shown?.context ?? null).at([]);
  return "value" in known && isJsonObject(known.value) ? known.value : undefined;
}

export interface Forecast {
  key: Key;
  /** Whether this reviewer's approval would meet a hold's demands. */
  isMet: (asked: Asked) => boolean;
  mustBeQuick: boolean;
}

/** Throws if the shown values are enough to know that the claim would be denied. The claim has the last word. */
export async function refuseIfDoomed(
  approval: Approval,
  shown: Shown | undefined,
  edits: Edit[],
  { key, isMet, mustBeQuick }: Forecast,
): Promise<void> {
  const policies = await policiesOf.recent(approval.workspaceId);
  const policy = policyInForce(policies, key.policyId);
  // A test call that the policy denies is held instead.
  if (!policy || key.builtIn) return;
  await policy.prepare();
  const { toolName, skillName, agentId, agentRunId, conversationId } = approval;
  const ids = { agentId, agentRunId, conversationId };
  const call = { toolName, skillName, stage: "mcp" as const, ...ids, context: contextOf(approval, shown) };
  const facts = { skill: skillName === null ? undefined : policies.skills.get(skillName), key, now: now() };
  const values = [...(shown?.args ?? []).map(({ json }) => json), ...edits.map(({ after }) => after)];
  const budget = new Budget(values, "verdict", mustBeQuick ? QUICK_SHARES : 1);
  const args = new KnownArgs(shown?.args ?? null, edits);
  const judgement = judgeBestCase(policy.compiled(), { call, args }, isMet, facts, budget);
  if (budget.wasMet && mustBeQuick) throw new TooSlowHere();
  // The whole call may be larger, and so have a greater budget.
  if (budget.wasMet) return;
  const refusal = refusalOfEdited(
    { ...judgement, agentMessage: undefined },
    judgement.verdict !== "pending_approval" || isMet(judgement.hold),
  );
  if (refusal) throw new ApiError(409, "edits_refused", `Nothing was approved, because ${refusal.reason}.`);
}
