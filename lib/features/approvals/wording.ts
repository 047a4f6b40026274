import type { Recalled } from "@/lib/engine/recalled-schema";
import { describeAmount, describeThreshold } from "@/lib/engine/memory/wording";
import { isCut } from "@/lib/engine/shown-args-fields";
import type { ShownField } from "@/lib/engine/shown-args-schema";
import { isGap } from "@/lib/engine/shown-args-text";
import { describePerson, type Named } from "@/lib/features/access/person";
import type { AgentApprovalView } from "./view";

export const ENDINGS: Record<string, string> = {
  timeout: "nobody decided in time",
  withdrawn: "it was withdrawn",
  key_revoked: "its key was revoked",
  restored: "the server was restored from a backup",
};

export const CUT_WARNING =
  "Cut short: this call is too large to show in full. The part left out would run too.";

/** Whether approving it means approving something that no reviewer can read. */
export function isCutCall(approval: Pick<AgentApprovalView, "shown_args" | "shown_context">): boolean {
  return isCut(approval.shown_args) || isCut(approval.shown_context);
}

const ROUTES: Record<string, string> = { token: " with a token", slack: " in Slack" };

/** A sentence in pieces, so that the console can draw its people. */
export type Phrase = (string | Named)[];

export function inWords(phrase: Phrase): string {
  return phrase.map((piece) => (typeof piece === "string" ? piece : describePerson(piece))).join("");
}

/** Anyone who has the callback's secret can give any name, so that name is only quoted. */
export function deciderPhrase(by: Named | null, via: string | null): Phrase {
  if (via === "callback") return [by?.name ? `the callback, which names “${by.name}”` : "the callback"];
  return [by ?? "a member", ROUTES[via ?? ""] ?? ""];
}

type Decided = Pick<AgentApprovalView, "state" | "decided_via" | "ended_reason"> & {
  decided_by: Named | null;
  edited_paths?: string[];
  denied_retry?: AgentApprovalView["denied_retry"];
};

/** "Rejected by …", or "Already rejected by …" for the loser of a race. */
export function decisionPhrase(approval: Decided, late = false): Phrase {
  if (approval.state === "pending") return ["Waiting for a decision"];
  const state = late
    ? `Already ${approval.state}`
    : approval.state.replace(/^./, (first) => first.toUpperCase());
  if (approval.state === "expired") return [`${state}: ${ENDINGS[approval.ended_reason ?? "timeout"]}`];
  const edited = approval.edited_paths?.length ? " with edits" : "";
  return [`${state}${edited} by `, ...deciderPhrase(approval.decided_by, approval.decided_via)];
}

function whyNotRun({ ended_reason, denied_retry }: Decided, lapsed: boolean): string | undefined {
  if (ended_reason) return ENDINGS[ended_reason];
  if (denied_retry) return "the agent's retry was denied";
  return lapsed ? "never claimed" : undefined;
}

/** The decision, and what has since undone it. `lapsed`: the agent's time to retry is over. */
export function endPhrase(approval: Decided, late = false, lapsed = false): Phrase {
  const undone = approval.state === "approved" && whyNotRun(approval, lapsed);
  return [...decisionPhrase(approval, late), undone ? `, but ${undone}` : ""];
}

/** Such as `594 with this call, over 500 in 24 h`. */
export function describeRecalledTotal({ sum, total, ...limit }: Recalled["totals"][number]): string {
  const threshold = describeThreshold(limit);
  if (total === null) return `${threshold} is used up by an earlier call that could not be read`;
  const calls = `${total === "1" ? "call" : "calls"} with this one`;
  return `${describeAmount(total)} ${sum === null ? calls : "with this call"}, over ${threshold}`;
}

/** A line for each total and each earlier call. */
export function describeRecalled({ totals, earlier_calls: earlier }: Recalled): string[] {
  return [
    ...totals.map((total) => `${total.sum ? `Total of ${total.sum}: ` : ""}${describeRecalledTotal(total)}`),
    ...earlier.map(({ tool_name, at }) => `Earlier call: ${tool_name} at ${at}`),
  ];
}

export function describeGap({ type }: Pick<ShownField, "type">, count: number | null): string {
  const unit = type === "members" ? "field" : "character";
  return count === null ? `more ${unit}s` : `${count.toLocaleString("en")} ${unit}${count === 1 ? "" : "s"}`;
}

/** A value as plain text. Each stretch of a string is quoted, so that none can pass for a marker. */
export function describeValue(field: ShownField): string {
  const stretches: string[] = [];
  let text: string | undefined;
  const close = (): void => {
    if (text !== undefined) stretches.push(field.type === "text" ? JSON.stringify(text) : text);
    text = undefined;
  };
  for (const part of field.parts) {
    if (!isGap(part)) text = (text ?? "") + part.text;
    else {
      close();
      stretches.push(`[cut short: ${describeGap(field, part.left_out)}]`);
    }
  }
  close();
  return stretches.join(" ");
}
