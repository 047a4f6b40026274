import { ArrowDown, ArrowUp, ListChecks, Plus, TriangleAlert } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { api } from "@/components/data/api";
import { useAction } from "@/components/data/use-action";
import { useUrlFilters } from "@/components/data/use-url-filters";
import { ruleAddress } from "@/components/shell/addresses";
import { AgentText } from "@/components/ui/agent-text";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { ErrorNotice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page-header";
import { Empty } from "@/components/ui/states";
import type { DocumentView } from "@/lib/policies/versions";
import { RuleBadge, Sentence, useWarnings, Warnings } from "./rule-summary";
import { useMayEdit } from "./use-may-edit";
import { DEFAULT_VERDICT_WORDS } from "./wording";

const MOVES = [
  { by: -1, word: "up", Icon: ArrowUp },
  { by: 1, word: "down", Icon: ArrowDown },
];

export function RuleList({ document: { id, version, policy } }: { document: DocumentView }): ReactNode {
  const writes = useMayEdit(policy);
  const [, go] = useUrlFilters(["new", "tab"]);
  const { rules } = policy;
  const warningsOf = useWarnings(id, rules);
  const unseen = new Set(
    rules.filter((rule) => warningsOf(rule.id).some(({ kind }) => kind === "no_tool_seen")),
  );
  // A preset names many tools that a workspace never calls, and a line for each would bury other warnings.
  const terse = unseen.size > 3;
  const move = useAction(({ from, by }: { from: number; by: number }) => {
    const order = rules.map((rule) => rule.id);
    order.splice(from + by, 0, ...order.splice(from, 1));
    return api.post(`firewall/policies/${id}/order`, { rule_ids: order, version });
  });
  const otherwise = DEFAULT_VERDICT_WORDS[policy.default_verdict];

  return (
    <Section
      title="Rules"
      description="Read from the top. The first rule that matches decides."
      actions={
        writes && (
          <Button variant="primary" onClick={() => go({ new: "1" })}>
            <Plus /> New rule
          </Button>
        )
      }
    >
      <ErrorNotice error={move.error} />
      {rules.length === 0 ? (
        <Empty icon={ListChecks} title="No rules yet" description={`Every call ${otherwise}.`}>
          {writes && <Button onClick={() => go({ tab: "presets" })}>Start from a preset</Button>}
        </Empty>
      ) : (
        <div className="card">
          <ol aria-label="Rules" className="divide-y">
            {rules.map((rule, index) => (
              <li key={rule.id} className="flex items-start gap-3 py-3 pr-2 pl-4">
                <span className="min-w-4 text-xs leading-5 text-muted tabular-nums">{index + 1}</span>
                <div className="min-w-0 flex-1">
                  <p className="flex flex-wrap items-center gap-x-2">
                    <Link
                      prefetch={false}
                      href={ruleAddress(id, rule.id)}
                      className="min-w-0 font-medium underline decoration-edge underline-offset-4 hover:text-accent"
                    >
                      <AgentText text={rule.label || `Rule ${rule.id}`} />
                    </Link>
                    <RuleBadge verdict={rule.verdict} />
                    {!rule.enabled && <Badge>Off</Badge>}
                    {terse && unseen.has(rule) && <Badge icon={TriangleAlert}>No such tool seen</Badge>}
                  </p>
                  <p className="mt-1 line-clamp-4 text-muted">
                    <Sentence rule={rule} />
                  </p>
                  <Warnings
                    warnings={warningsOf(rule.id).filter(({ kind }) => !terse || kind !== "no_tool_seen")}
                  />
                </div>
                {writes && rules.length > 1 && (
                  <div className="flex max-sm:flex-col">
                    {MOVES.map(({ by, word, Icon }) => (
                      <Button
                        key={word}
                        variant="ghost"
                        size="small"
                        className="disabled:opacity-25!"
                        aria-label={`Move ${rule.label} ${word}`}
                        disabled={!rules[index + by]}
                        onClick={() => !move.isPending && move.mutate({ from: index, by })}
                      >
                        <Icon />
                      </Button>
                    ))}
                  </div>
                )}
              </li>
            ))}
          </ol>
          <p className="rounded-b-xl border-t bg-sunken px-4 py-2.5 text-muted">
            Any other call {otherwise}.
          </p>
        </div>
      )}
    </Section>
  );
}
