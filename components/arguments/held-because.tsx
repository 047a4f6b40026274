import type { ReactNode } from "react";
import { AgentText } from "@/components/ui/agent-text";

/** The rule's name stands out, since it is what a reviewer knows the hold by. */
export function HeldBecause({ reason, rule }: { reason: string; rule: string | null }): ReactNode {
  const lead = 'rule "';
  const found = rule ? reason.indexOf(`${lead}${rule}"`) : -1;
  const start = found + lead.length;
  return !rule || found === -1 ? (
    <p className="text-[13px]/4.5 sm:text-sm">
      <AgentText text={reason} />
    </p>
  ) : (
    <p className="text-[13px]/4.5 text-muted sm:text-sm">
      <AgentText text={reason.slice(0, start)} />
      <span className="font-medium text-ink">
        <AgentText text={rule} />
      </span>
      <AgentText text={reason.slice(start + rule.length)} />
    </p>
  );
}
