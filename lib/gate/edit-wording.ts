import type { JsonValue } from "@/lib/base/json/value";
import { stringifyJson } from "@/lib/base/json/write";
import { maskJson } from "@/lib/base/masking/mask";
import { stepsOf } from "@/lib/engine/editable-paths";
import type { Edit } from "@/lib/engine/edits";
import { valueAt } from "@/lib/engine/path";
import { decisionOf } from "@/lib/features/approvals/view";
import type { CallVerdict } from "./verdict";

const MAX_QUOTED = 2000;
const MAX_QUOTED_BEFORE = 80;

const quote = (value: JsonValue): string => stringifyJson(maskJson(value).value);

/** It quotes the arguments that will run, so that it gives away nothing that a rule has redacted. */
function describeEdit({ path, before }: Edit, args: JsonValue): string {
  const [was, is] = [quote(before), quote(valueAt(args, stepsOf(path)) ?? null)];
  const from = was.length > MAX_QUOTED_BEFORE ? "" : ` from ${was}`;
  if (is.length <= MAX_QUOTED) return `${path}${from} to ${is}`;
  return `${path}${from} to a longer value that starts ${is.slice(0, MAX_QUOTED).toWellFormed()}…`;
}

/**
 * Tells the model what was changed, or it would believe that its own arguments ran. This reason quotes values, so it
 * is made only once the event has been stored with the other.
 */
export function withEditsDescribed(result: CallVerdict): CallVerdict {
  const { edits, sanitized = null, approval } = result;
  if (!edits) return result;
  const changes = edits.map((edit) => describeEdit(edit, sanitized)).join(", and ");
  const why = approval && decisionOf(approval)?.reason;
  const reason = `A reviewer changed ${changes}, and approved only the changed call.`;
  return { ...result, reason: why ? `${reason} Their reason: ${why}` : reason };
}
