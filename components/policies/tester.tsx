import clsx from "clsx";
import { useState, type ReactNode } from "react";
import { issuesOf, sentenceOf } from "@/components/form/issues";
import { Field, Input, Select, Textarea } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import type { Issue } from "@/lib/base/wire/validate";
import type { RuleDefinition } from "@/lib/engine/rule-schema";
import { DRAFT_RULE_ID } from "@/lib/features/policies/trial";
import type { TrialView } from "@/lib/features/policies/trial-schema";
import type { DocumentView } from "@/lib/features/policies/versions";
import { exampleCall } from "./example-call";
import { readJson } from "./json-text";
import { TrialResult } from "./trial-result";
import { useJudgedKeys } from "./use-coverage";
import { usePreview } from "./use-preview";

interface TesterProps {
  document: DocumentView;
  /** The unsaved rule; `rule` is undefined while it is not valid. */
  draft?: { rule_id?: number; position?: number; rule: RuleDefinition | undefined };
}

const LABELS: Record<string, string> = {
  tool_name: "Tool name",
  arguments: "Arguments",
  skill_name: "Skill name",
  spent_cents: "Cents spent",
};

function describeIssue(issue: Issue): string {
  const label = LABELS[issue.field];
  return sentenceOf(label ? { ...issue, message: `${label}: ${issue.message}` } : issue);
}

function Tester({ document, draft }: TesterProps): ReactNode {
  const keys = useJudgedKeys(document.id);
  const idle = !document.policy.enabled ? "it is turned off" : keys === 0 ? "it judges no key" : null;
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
    policy_id: document.id,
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
        {idle && <Notice tone="warn">This policy is not in force: {idle}.</Notice>}
        <Field label="Tool name">
          <Input className="font-mono" placeholder="payments.refund" {...bind("tool")} />
        </Field>
        <Field label="Arguments">
          <Textarea className="font-mono" rows={3} placeholder='{"amount": 250}' {...bind("args")} />
        </Field>
        <details>
          <summary className="text-[13px] text-muted">More options</summary>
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
          <Notice tone="bad">{issuesOf(trial.error).map(describeIssue).join(" ")}</Notice>
        ) : trial.data ? (
          <TrialResult
            trial={trial.data}
            inForce={!idle}
            draftId={draft && (draft.rule_id ?? DRAFT_RULE_ID)}
          />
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
