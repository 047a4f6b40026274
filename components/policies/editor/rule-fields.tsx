import { useId, type ReactNode } from "react";
import { usePagedList } from "@/components/data/use-paged-list";
import { Checkbox, Field, Input, Select } from "@/components/ui/field";
import type { RuleDefinition, RuleVerdict } from "@/lib/engine/rule-schema";
import type { ToolView } from "@/lib/events/tools";
import { RULE_VERDICT_WORDS } from "../wording";
import { ApproverFields } from "./approver-fields";
import { ClauseBuilder } from "./clause-builder";
import { ClockField } from "./clock-field";
import { CapFields, ReviewFields, SanitizeFields, type FieldsProps } from "./verdict-fields";

const NAME = { className: "font-mono", spellCheck: false, autoCapitalize: "off" };

function MoreFields({ draft, set }: FieldsProps): ReactNode {
  return (
    <div className="mt-4 grid gap-4 sm:grid-cols-2">
      <Field label="Skill" hint="Empty matches every call.">
        <Input
          {...NAME}
          value={draft.skill_name_glob}
          onChange={({ target }) => set({ skill_name_glob: target.value })}
        />
      </Field>
      <Field label="Way in">
        <Select
          value={draft.stage}
          onChange={({ target }) => set({ stage: target.value as RuleDefinition["stage"] })}
        >
          <option value="">Any</option>
          <option value="mcp">The API or MCP</option>
          <option value="response">The relay</option>
        </Select>
      </Field>
      {draft.verdict === "pending_approval" && (
        <>
          <ClockField
            label="Time to decide"
            seconds={draft.timeout_seconds}
            onChange={(timeout_seconds) => set({ timeout_seconds })}
          />
          <ClockField
            label="Time to claim"
            seconds={draft.use_seconds}
            onChange={(use_seconds) => set({ use_seconds })}
          />
        </>
      )}
    </div>
  );
}

export function RuleFields({ draft, set }: FieldsProps): ReactNode {
  const toolsId = useId();
  const tools = usePagedList<ToolView>(["events"], "firewall/tools", { limit: 200 }).data;
  return (
    <>
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label="Verdict" hint={RULE_VERDICT_WORDS[draft.verdict]?.hint}>
          <Select
            value={draft.verdict}
            onChange={({ target }) => set({ verdict: target.value as RuleVerdict })}
          >
            {Object.entries(RULE_VERDICT_WORDS).map(([verdict, { name }]) => (
              <option key={verdict} value={verdict}>
                {name}
              </option>
            ))}
          </Select>
        </Field>
        <Field label="Tool" hint="* stands for anything. Empty matches every tool.">
          <Input
            {...NAME}
            list={toolsId}
            placeholder="payments.*"
            value={draft.tool_name_glob}
            onChange={({ target }) => set({ tool_name_glob: target.value })}
          />
          <datalist id={toolsId}>
            {tools?.map(({ tool_name }) => (
              <option key={tool_name} value={tool_name} />
            ))}
          </datalist>
        </Field>
      </div>
      <ClauseBuilder
        clauses={draft.args_match.clauses}
        onChange={(clauses) => set({ args_match: { clauses } })}
      />
      <hr />
      <Field label="Name" hint="Reviewers and agents see it as the reason.">
        <Input
          placeholder="Optional"
          value={draft.label}
          onChange={({ target }) => set({ label: target.value })}
        />
      </Field>
      {draft.verdict === "pending_approval" && <ReviewFields draft={draft} set={set} />}
      {draft.verdict === "pending_approval" && <ApproverFields draft={draft} set={set} />}
      {draft.verdict === "sanitize" && <SanitizeFields draft={draft} set={set} />}
      {draft.verdict === "cap_cost" && <CapFields draft={draft} set={set} />}
      <details>
        <summary className="text-muted">
          {draft.verdict === "pending_approval" ? "Skill, way in and clocks" : "Skill and way in"}
        </summary>
        <MoreFields draft={draft} set={set} />
      </details>
      <Checkbox
        label="Enabled"
        checked={draft.enabled}
        onChange={({ target }) => set({ enabled: target.checked })}
      />
    </>
  );
}
