import type { DefaultVerdict } from "@/lib/engine/compile";
import { describeRule } from "@/lib/engine/sentence";
import type { Gap } from "./gaps";
import type { GapKind } from "./schema";
import type { Shift } from "./shifts";

export const OUTCOMES: Record<GapKind, string> = {
  unreviewed: "run unreviewed",
  held: "be held for approval instead of denied",
  review: "be approved more easily",
  cap: "spend past the present cost cap",
  redaction: "run with less redacted",
};

const BY_DEFAULT: Record<DefaultVerdict, string> = {
  allow: "allows",
  audit: "runs and audits",
  pending_approval: "holds",
  deny: "denies",
};

const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;

interface Extent {
  tools: number;
  /** Not every tool seen was looked at. */
  atLeast: boolean;
  keys: number;
  certain: boolean;
}

export function summarize(kind: GapKind, { tools, atLeast, keys, certain }: Extent): string {
  const what = tools > 0 ? `${atLeast ? "At least " : ""}${counted(tools, "tool")}` : "Calls";
  const whose = keys > 0 ? counted(keys, "key") : "keys made later";
  return `${what} of ${whose} ${certain ? "would" : "could"} ${OUTCOMES[kind]}`;
}

export function describeGuard({ guard: { rule, isDefault } }: Gap, { before }: Shift): string {
  if (!isDefault) return describeRule(rule);
  return `"${before?.name}" ${BY_DEFAULT[rule.verdict as DefaultVerdict]} calls that no rule matches.`;
}

export function describeCause({ kind, decider }: Gap, { before, after, renamed }: Shift): string {
  if (renamed) return `Tools named ${renamed.from}.* would be named ${renamed.to}.*, and meet other rules.`;
  if (!after) return "No policy would be in force.";
  const { shadowMode, defaultVerdict } = after.compiled();
  if (shadowMode) return `"${after.name}" would be in shadow mode, which stops nothing.`;
  if (before?.id !== after.id) return `"${after.name}" would judge them in place of "${before?.name}".`;
  if (!decider.isDefault) return `This rule would decide them: ${describeRule(decider.rule)}`;
  if (kind === "cap") return "No cap as low would apply to them.";
  return `No rule would match, and "${after.name}" ${BY_DEFAULT[defaultVerdict]} such calls.`;
}
