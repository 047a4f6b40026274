import { useId, useState, type ReactNode } from "react";
import { usePagedList } from "@/components/data/use-paged-list";
import { useForm } from "@/components/form/context";
import { DurationField } from "@/components/form/duration-field";
import { CheckField, SelectField, TextField } from "@/components/form/fields";
import type { ToolView } from "@/lib/features/events/tools";
import { RULE_VERDICT_WORDS, STAGE_NAMES } from "../wording";
import { ApproverFields } from "./approver-fields";
import { ClauseBuilder } from "./clause-builder";
import type { RuleValues } from "./draft";
import { CapFields, ReviewFields, SanitizeFields } from "./verdict-fields";

const NAME = { className: "font-mono", spellCheck: false, autoCapitalize: "off" };
const VERDICTS = Object.entries(RULE_VERDICT_WORDS).map(([value, { name, hint }]) => ({
  value,
  label: name,
  hint,
}));
const STAGES = Object.entries(STAGE_NAMES).map(([value, label]) => ({ value, label }));
const MORE = ["skill_name_glob", "stage", "timeout_seconds", "use_seconds"] as const;

function MoreOptions({ values }: { values: RuleValues }): ReactNode {
  const { draft, issues } = useForm();
  const [open, setOpen] = useState(MORE.some((name) => values[name]));
  const hasNotes = MORE.some((name) => name in draft.conflicts || issues.some(({ field }) => field === name));
  return (
    <details open={open || hasNotes} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary className="text-muted">More options</summary>
      <div className="mt-4 grid gap-4 sm:grid-cols-2">
        <TextField {...NAME} name="skill_name_glob" label="Skill" hint="Empty matches every call." />
        <SelectField name="stage" label="Comes in by" choices={STAGES} />
        {values.verdict === "pending_approval" && (
          <>
            <DurationField
              name="timeout_seconds"
              label="Time to decide"
              placeholder="Default"
              hint="Empty uses the workspace's setting."
            />
            <DurationField
              name="use_seconds"
              label="Time to claim"
              placeholder="Default"
              hint="Empty uses the workspace's setting."
            />
          </>
        )}
      </div>
    </details>
  );
}

export function RuleFields({ values }: { values: RuleValues }): ReactNode {
  const toolsId = useId();
  const tools = usePagedList<ToolView>(["events"], "firewall/tools", { limit: 200 }).data;
  return (
    <>
      <div className="grid gap-4 sm:grid-cols-2">
        <SelectField name="verdict" label="Verdict" choices={VERDICTS} />
        <TextField
          {...NAME}
          name="tool_name_glob"
          label="Tool"
          hint="* stands for anything. Empty matches every tool."
          list={toolsId}
          placeholder="payments.*"
        />
        <datalist id={toolsId}>
          {tools?.map(({ tool_name }) => (
            <option key={tool_name} value={tool_name} />
          ))}
        </datalist>
      </div>
      <ClauseBuilder />
      <hr />
      <TextField
        name="label"
        label="Name"
        hint="Reviewers and agents see it as the reason."
        placeholder="Optional"
      />
      {values.verdict === "pending_approval" && <ReviewFields />}
      {values.verdict === "pending_approval" && <ApproverFields values={values} />}
      {values.verdict === "sanitize" && <SanitizeFields />}
      {values.verdict === "cap_cost" && <CapFields />}
      <MoreOptions values={values} />
      <CheckField name="enabled" label="Enabled" />
    </>
  );
}
