import type { Verdict } from "@/lib/engine/types";

// The API's default rule names and its reasons are released text, so the console rewords them on display.

const WOULD: Partial<Record<Verdict, string>> = {
  pending_approval: "held",
  deny: "denied",
  sanitize: "sanitized",
};

/** A rule's label for the screen: `cap_cost *`, which the server gives an unnamed cap, is `cap cost of any tool`. */
export function ruleName(label = "unnamed rule"): string {
  return label
    .replace(/^cap_cost (?=\S+$)/, "cap cost of ")
    .replace(/^(allow|audit|deny|hold|sanitize|cap cost of) \*$/, "$1 any tool");
}

/** A verdict's reason, or a "Held because" line, for the screen. */
export function reasonInWords(reason: string): string {
  return reason
    .replace(
      /^\[shadow\] would (pending_approval|deny|sanitize) — /,
      (_prefix, verdict: Verdict) => `Shadow mode let it run. It would have been ${WOULD[verdict]} because `,
    )
    .replace(/, rule "([^"]*)"/, (_rule, label: string) => `, rule "${ruleName(label)}"`);
}
