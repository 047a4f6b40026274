import { ListChecks, Plus } from "lucide-react";
import { useRouter } from "next/navigation";
import { useMemo, useState, type ReactNode } from "react";
import { AgentText } from "@/components/ui/agent-text";
import { ruleName } from "@/components/ui/api-wording";
import { Button } from "@/components/ui/button";
import { ErrorNotice, Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page-header";
import { Empty } from "@/components/ui/states";
import type { DocumentView } from "@/lib/features/policies/versions";
import { DragArea } from "./drag-area";
import { MoveDialog } from "./move-dialog";
import { describePlace } from "./position-options";
import { RuleRow } from "./rule-row";
import { readableRules, useWarnings, type ListedRule } from "./rule-summary";
import { useMayEdit } from "./use-may-edit";
import { useRuleOrder } from "./use-rule-order";
import { DEFAULT_VERDICT_WORDS } from "./wording";

interface ListProps {
  document: DocumentView;
  /** The rule that the member has just saved as a new one. */
  addedId: number | null;
  onPresets: () => void;
}

function Added({ rules, id }: { rules: ListedRule[]; id: number | null }): ReactNode {
  const index = rules.findIndex((rule) => rule.id === id);
  const rule = rules[index];
  return (
    <div role="status" className="empty:hidden">
      {rule && (
        <Notice tone="good">
          <AgentText
            text={`Added “${ruleName(rule.label)}”. It is at position ${index + 1} of ${rules.length}, ${describePlace(rules[index + 1])}.`}
          />
        </Notice>
      )}
    </div>
  );
}

export function RuleList({ document: { id, policy }, addedId, onPresets }: ListProps): ReactNode {
  const router = useRouter();
  const writes = useMayEdit(policy);
  const { rules, saving, error, move } = useRuleOrder(id, policy.rules);
  const readable = useMemo(() => readableRules(policy.rules), [policy.rules]);
  const warningsOf = useWarnings(id, policy.show_args, readable);
  const [movingId, setMovingId] = useState<number | null>(null);
  const moving = rules.find((rule) => rule.id === movingId);
  const otherwise = DEFAULT_VERDICT_WORDS[policy.default_verdict];

  return (
    <Section
      title="Rules"
      description={
        saving ? "Saving the new order…" : "Read from the top. The first rule that matches decides."
      }
      actions={
        writes && (
          <Button variant="primary" onClick={() => router.push(`/policies/${id}?new=1`)}>
            <Plus /> New rule
          </Button>
        )
      }
    >
      <Added rules={policy.rules} id={addedId} />
      <ErrorNotice error={error} />
      {rules.length === 0 ? (
        <Empty icon={ListChecks} title="No rules yet" description={`Every call ${otherwise}.`}>
          {writes && <Button onClick={onPresets}>Start from a preset</Button>}
        </Empty>
      ) : (
        <div className="card">
          <DragArea ids={rules.map((rule) => rule.id)} onDrop={move}>
            <ol aria-label="Rules" aria-busy={saving} className="divide-y">
              {rules.map((rule, index) => (
                <RuleRow
                  key={rule.id}
                  policyId={id}
                  rule={rule}
                  position={index + 1}
                  warnings={warningsOf(rule.id)}
                  justAdded={rule.id === addedId}
                  onChoosePosition={writes && rules.length > 1 ? () => setMovingId(rule.id) : undefined}
                />
              ))}
            </ol>
          </DragArea>
          <p className="rounded-b-xl border-t bg-sunken px-4 py-2.5 text-muted">
            Any other call {otherwise}.
          </p>
        </div>
      )}
      {moving && (
        <MoveDialog
          rule={moving}
          rules={rules}
          onMove={(index) => move(moving.id, index)}
          onClose={() => setMovingId(null)}
        />
      )}
    </Section>
  );
}
