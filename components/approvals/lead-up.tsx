import clsx from "clsx";
import { useState, type ReactNode } from "react";
import { AgentText } from "@/components/ui/agent-text";
import { DONE } from "@/components/ui/verdict-wording";
import type { LeadUp as Facts } from "@/lib/features/approvals/lead-up-schema";
import type { ApprovalView } from "@/lib/features/approvals/view";

/** A call that simply ran has no word after it, so that the others stand out. */
function Calls({ calls, scope }: Pick<Facts, "calls"> & { scope: string }): ReactNode {
  return (
    <p>
      Earlier in this {scope}:{" "}
      {calls.map(({ tool_name, verdict }, index) => (
        <span key={index}>
          {index > 0 && " › "}
          <span className="font-mono text-ink">
            <AgentText text={tool_name} />
          </span>
          {verdict !== "allow" && verdict !== "audit" && (
            <span className={clsx(verdict === "deny" && "font-medium text-bad")}> {DONE[verdict]}</span>
          )}
        </span>
      ))}
    </p>
  );
}

function RuleHolds({ ended, total }: { ended: Facts["rule_holds"]; total: number }): ReactNode {
  return (
    <p>
      This rule’s last {total === 1 ? "hold" : total}:{" "}
      {Object.entries(ended)
        .filter(([, count]) => count > 0)
        .map(([state, count], index) => (
          <span key={state}>
            {index > 0 && ", "}
            {total > 1 && <span className="text-ink tabular-nums">{count} </span>}
            {state}
          </span>
        ))}
    </p>
  );
}

/** What came before the hold. It stays as it was when the card appeared, since a new line would move the buttons. */
export function LeadUp({ approval }: { approval: ApprovalView }): ReactNode {
  const [facts] = useState(approval.lead_up);
  if (!facts) return null;
  const total = Object.values(facts.rule_holds).reduce((sum, count) => sum + count);
  return (
    <>
      {facts.calls.length > 0 && (
        <Calls calls={facts.calls} scope={approval.agent_run_id ? "run" : "conversation"} />
      )}
      {total > 0 && <RuleHolds ended={facts.rule_holds} total={total} />}
    </>
  );
}
