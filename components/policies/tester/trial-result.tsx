import type { ReactNode } from "react";
import { AgentText } from "@/components/ui/agent-text";
import { reasonInWords, ruleName } from "@/components/ui/api-wording";
import { Badge, type BadgeProps } from "@/components/ui/badge";
import { JsonView } from "@/components/ui/json-view";
import { VerdictBadge } from "@/components/ui/verdict-badge";
import type { RuleTrace } from "@/lib/engine/trace-schema";
import type { TrialView } from "@/lib/features/policies/trial-schema";
import { ReviewerCard } from "./card-preview";

const RESULTS: Record<RuleTrace["result"], BadgeProps> = {
  fired: { tone: "accent", children: "Fired" },
  cannot_tell: { tone: "warn", children: "Cannot tell" },
  no_match: { children: "No match" },
  under_cap: { children: "Under the cap" },
  not_reached: { children: "Not reached" },
  disabled: { children: "Off" },
};

const SHORT_POLICY = 8;

function Traces({ label, rules }: { label: string; rules: RuleTrace[] }): ReactNode {
  return (
    <ol aria-label={label} className="mt-1 divide-y border-t text-[13px] empty:hidden">
      {rules.map((rule) => (
        <li key={rule.rule_id} className="py-2 last:pb-0">
          <p className="flex justify-between gap-2 font-medium">
            <AgentText text={ruleName(rule.label)} /> <Badge {...RESULTS[rule.result]} />
          </p>
          <p className="text-muted">
            <AgentText text={rule.why} />
          </p>
        </li>
      ))}
    </ol>
  );
}

/** Word for word, and so folded where the same has already been said in the console's words. */
function AgentReason({ trial }: { trial: TrialView }): ReactNode {
  const { reason_code, reason, reason_for_agent: told, card } = trial;
  return (
    <>
      {reason_code === "shadow" && (
        <p className="text-[13px]">
          <AgentText text={reasonInWords(reason)} />
        </p>
      )}
      <details open={told !== reason || (!card && reason_code !== "shadow")} className="text-[13px]">
        <summary className="text-muted">What the agent is told</summary>
        <p className="mt-1">
          <AgentText text={told} />
        </p>
      </details>
    </>
  );
}

export function TrialResult({
  trial,
  at,
  subject,
  inForce,
  draftId,
}: {
  trial: TrialView;
  at: string;
  /** Such as `this call`. */
  subject: string;
  inForce: boolean;
  draftId?: number;
}): ReactNode {
  const folded = ({ rule_id, result }: RuleTrace): boolean =>
    trial.rules.length > SHORT_POLICY &&
    result !== "fired" &&
    result !== "cannot_tell" &&
    rule_id !== draftId;
  const others = trial.rules.filter(folded);
  return (
    <div className="flex flex-col gap-2">
      <p className="font-medium">
        {inForce
          ? subject.replace(/^./, (first) => first.toUpperCase())
          : `If the policy were in force, ${subject}`}{" "}
        would be <VerdictBadge verdict={trial.verdict} />
      </p>
      {trial.card && <ReviewerCard card={trial.card} rule={trial.rule_label} at={at} />}
      <AgentReason trial={trial} />
      {trial.arguments !== undefined && (
        <div className="rounded-lg bg-sunken p-3 font-mono text-xs">
          <JsonView value={trial.arguments} />
        </div>
      )}
      <Traces label="Each rule's result" rules={trial.rules.filter((rule) => !folded(rule))} />
      {others.length > 0 && (
        <details className="text-[13px]">
          <summary className="text-muted">{others.length} that did not fire</summary>
          <Traces label="Rules that did not fire" rules={others} />
        </details>
      )}
    </div>
  );
}
