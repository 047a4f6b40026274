import type { ReactNode } from "react";
import { AgentText } from "@/components/ui/agent-text";
import { Badge, type Tone } from "@/components/ui/badge";
import { Facts } from "@/components/ui/facts";
import { Table, type Column } from "@/components/ui/table";
import { stringifyJson } from "@/lib/base/json/write";
import type { ApprovalView } from "@/lib/features/approvals/view";

const code = (text: string | null): ReactNode =>
  text && (
    <code className="text-xs">
      <AgentText text={text} />
    </code>
  );

export function Provenance({ approval }: { approval: ApprovalView }): ReactNode {
  return (
    <div className="card p-4">
      <Facts
        facts={[
          ["Policy", approval.policy_name],
          [
            "Rule",
            approval.rule_label &&
              `${approval.rule_label}${approval.rule_changed ? " (since edited or deleted)" : ""}`,
          ],
          ["Key", approval.key_name],
          ["Agent", code(approval.agent_id)],
          ["Skill", code(approval.skill_name)],
          ["Run", code(approval.agent_run_id)],
          ["Conversation", code(approval.conversation_id)],
          ["Request", code(approval.request_id)],
          ["Approval", code(approval.id)],
          ["Arguments hash", code(approval.args_hash)],
          ["Hash as edited", code(approval.edited_args_hash)],
        ]}
      />
    </div>
  );
}

type Clause = ApprovalView["matched_clauses"][number];

const RESULT_TONES: Record<Clause["result"], Tone> = {
  true: "accent",
  false: "neutral",
  cannot_tell: "warn",
};

const COLUMNS: Column<Clause>[] = [
  {
    header: "Reads",
    cell: ({ path, on, of }) => (
      <>
        <span className="text-muted">
          {of && "the length of "}
          {on && "the call's "}
        </span>
        {code(path)}
      </>
    ),
  },
  {
    header: "Test",
    cell: ({ op, value, negate, dialect }) =>
      code(
        `${negate ? "not " : ""}${op} ${op === "exists" ? "" : stringifyJson(value ?? null)}${dialect ? ` (${dialect})` : ""}`,
      ),
  },
  {
    header: "Result",
    className: "w-32",
    cell: ({ result }) => <Badge tone={RESULT_TONES[result]}>{result.replace("_", " ")}</Badge>,
  },
];

export function Clauses({ clauses }: { clauses: Clause[] }): ReactNode {
  return (
    <>
      <Table label="Clauses" rows={clauses} rowKey={(clause) => clauses.indexOf(clause)} columns={COLUMNS} />
      {clauses.some(({ result }) => result === "false") && (
        <p className="mt-2 text-xs text-muted">
          The rule joins some of these with “or”, so not all need to be true.
        </p>
      )}
    </>
  );
}
