import clsx from "clsx";
import { useState, type ReactNode } from "react";
import { Field, Input, Select, Textarea } from "@/components/ui/field";
import { ErrorNotice, Notice } from "@/components/ui/notice";
import type { RuleDefinition } from "@/lib/engine/rule-schema";
import { DRAFT_RULE_ID, type TrialView } from "@/lib/policies/trial";
import { readJson } from "./editor/json-text";
import { exampleCall } from "./example-call";
import { TrialResult } from "./trial-result";
import { usePreview } from "./use-preview";

interface TesterProps {
  policyId: number;
  /** The unsaved rule; `rule` is undefined while it is not valid. */
  draft?: { rule_id?: number; rule: RuleDefinition | undefined };
}

function Tester({ policyId, draft }: TesterProps): ReactNode {
  const example = exampleCall(draft?.rule);
  const [typed, setTyped] = useState<Partial<typeof example>>({});
  const call = { ...example, ...typed };
  const bind = (name: keyof typeof example) => ({
    value: call[name],
    spellCheck: false,
    autoCapitalize: "off",
    onChange: (event: { target: { value: string } }) => setTyped({ ...typed, [name]: event.target.value }),
  });

  const args = readJson(call.args.trim() || "{}");
  const problem =
    (draft && !draft.rule && "Finish the rule to try it.") ||
    (!call.tool.trim() && "Name a tool to see what would happen to its call.") ||
    (args.problem && `Arguments: ${args.problem}`);
  const body = {
    policy_id: policyId,
    tool_name: call.tool.trim(),
    arguments: args.value,
    skill_name: call.skill.trim() || undefined,
    stage: call.stage,
    spent_cents: call.spent ? Number(call.spent) : undefined,
    draft,
  };
  const trial = usePreview<TrialView>("firewall/test", problem ? null : body);

  return (
    <section aria-label="Tester" className="card min-w-0">
      <div className="flex flex-col gap-3 p-4">
        <div>
          <h2 className="text-[15px] font-semibold">Try a call</h2>
          <p className="text-[13px] text-muted">
            {draft ? "Judged with your unsaved draft. " : ""}Nothing is stored.
          </p>
        </div>
        <Field label="Tool name">
          <Input className="font-mono" placeholder="payments.refund" {...bind("tool")} />
        </Field>
        <Field label="Arguments">
          <Textarea className="font-mono" rows={3} placeholder='{"amount": 250}' {...bind("args")} />
        </Field>
        <details>
          <summary className="text-[13px] text-muted">Skill, spend and way in</summary>
          <div className="mt-3 grid grid-cols-2 gap-3">
            <Field label="Skill name">
              <Input {...bind("skill")} />
            </Field>
            <Field label="Cents spent">
              <Input type="number" min={0} {...bind("spent")} />
            </Field>
            <Field label="Comes in by" className="col-span-2">
              <Select {...bind("stage")}>
                <option value="mcp">The API or MCP</option>
                <option value="response">The relay</option>
              </Select>
            </Field>
          </div>
        </details>
      </div>
      <div
        role="status"
        aria-busy={trial.isFetching}
        className={clsx("border-t p-4", trial.isPlaceholderData && !problem && "grayscale")}
      >
        {problem ? (
          <Notice>{problem}</Notice>
        ) : trial.error ? (
          <ErrorNotice error={trial.error} />
        ) : trial.data ? (
          <TrialResult trial={trial.data} draftId={draft && (draft.rule_id ?? DRAFT_RULE_ID)} />
        ) : (
          <p className="text-muted">Judging…</p>
        )}
      </div>
    </section>
  );
}

export function BesideTester({ children, ...tester }: TesterProps & { children: ReactNode }): ReactNode {
  return (
    <div className="grid grid-cols-1 items-start gap-6 lg:grid-cols-[minmax(0,1fr)_23rem]">
      {children}
      <Tester {...tester} />
    </div>
  );
}
