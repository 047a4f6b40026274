import type { ReactNode } from "react";
import { AgentText } from "@/components/ui/agent-text";
import { Badge, type BadgeProps } from "@/components/ui/badge";
import { JsonView } from "@/components/ui/json-view";
import { VerdictBadge } from "@/components/ui/verdict-badge";
import type { RuleTrace } from "@/lib/engine/trace";
import type { TrialView } from "@/lib/policies/trial";

const RESULTS: Record<RuleTrace["result"], BadgeProps> = {
  fired: { tone: "accent", children: "Fired" },
  cannot_tell: { tone: "warn", children: "Cannot tell" },
  no_match: { children: "No match" },
  under_cap: { children: "Under the cap" },
  not_reached: { children: "Not reached" },
  disabled: { children: "Off" },
};

export function TrialResult({ trial }: { trial: TrialView }): ReactNode {
  return (
    <div className="flex flex-col gap-2">
      <p className="font-medium">
        This call would be <VerdictBadge verdict={trial.verdict} />
      </p>
      <p className="text-[13px]">
        <AgentText text={trial.held_because ?? trial.reason} />
      </p>
      {trial.arguments !== undefined && (
        <div className="rounded-lg bg-sunken p-3 font-mono text-xs">
          <JsonView value={trial.arguments} />
        </div>
      )}
      <ol aria-label="Each rule's result" className="mt-1 divide-y border-t text-[13px] empty:hidden">
        {trial.rules.map(({ rule_id, label, result, why }) => (
          <li key={rule_id} className="py-2 last:pb-0">
            <p className="flex justify-between gap-2 font-medium">
              <AgentText text={label} /> <Badge {...RESULTS[result]} />
            </p>
            <p className="text-muted">
              <AgentText text={why} />
            </p>
          </li>
        ))}
      </ol>
    </div>
  );
}
