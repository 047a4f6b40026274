import { TriangleAlert } from "lucide-react";
import { useMemo, type ReactNode } from "react";
import { usePagedList } from "@/components/data/use-paged-list";
import { AgentText } from "@/components/ui/agent-text";
import { Badge } from "@/components/ui/badge";
import { editWarnings } from "@/lib/engine/edit-warnings";
import { reviewWarnings } from "@/lib/engine/review-warnings";
import type { NumberedRule } from "@/lib/engine/rule-order";
import { ruleSchema, type RuleDefinition, type RuleVerdict } from "@/lib/engine/rule-schema";
import { describeRule } from "@/lib/engine/sentence";
import { ruleWarnings, type RuleWarning } from "@/lib/engine/warnings";
import type { ToolView } from "@/lib/features/events/tools";
import { STOCK_GLOBS } from "@/lib/features/policies/presets/stock-globs";
import { useTeam } from "./use-team";
import { RULE_VERDICT_WORDS } from "./wording";

export type ListedRule = RuleDefinition & { id: number };

export function RuleBadge({ verdict }: { verdict: RuleVerdict }): ReactNode {
  const words = RULE_VERDICT_WORDS[verdict] as (typeof RULE_VERDICT_WORDS)[RuleVerdict] | undefined;
  return <Badge tone={words?.tone ?? "bad"}>{words?.name ?? "Broken"}</Badge>;
}

export function Sentence({ rule }: { rule: object }): ReactNode {
  const text = useMemo(() => {
    const { id, ...fields } = rule as ListedRule;
    const { data } = ruleSchema.safeParse(fields);
    if (!data) return "This rule cannot be read, so it denies the calls to its tool.";
    return describeRule(data) + (data.agent_message ? ` Tell the agent: “${data.agent_message}”` : "");
  }, [rule]);
  return <AgentText text={text} />;
}

export function readableRules(rules: ListedRule[]): NumberedRule[] {
  return rules.flatMap(({ id, ...fields }) => {
    const { data } = ruleSchema.safeParse(fields);
    return data ? [{ id, definition: data }] : [];
  });
}

/** Gives each rule's warnings by its id. */
export function useWarnings(
  policyId: number,
  showArgs: string[],
  rules: NumberedRule[],
): (id: number) => RuleWarning[] {
  const tools = usePagedList<ToolView>(["events"], "firewall/tools", { limit: 200 });
  const team = useTeam(policyId);
  const warnings = useMemo(() => {
    // Part of the list of tools would give false warnings.
    const seen = tools.hasMore ? [] : (tools.data ?? []).map((tool) => tool.tool_name);
    return [
      ...ruleWarnings(rules, seen, STOCK_GLOBS),
      ...editWarnings(rules, showArgs),
      ...(team ? reviewWarnings(rules, team) : []),
    ];
  }, [rules, tools.data, tools.hasMore, team, showArgs]);
  return (id) => warnings.filter((warning) => warning.rule_id === id);
}

export function Warnings({ warnings }: { warnings: RuleWarning[] }): ReactNode {
  return warnings.map(({ message }) => (
    <p key={message} className="mt-1 flex gap-1.5 text-[13px] text-warn">
      <TriangleAlert className="mt-0.5 size-3.5 shrink-0" />
      <AgentText text={message} />
    </p>
  ));
}
