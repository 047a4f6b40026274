import { useMemo, useState, type ReactNode } from "react";
import { api, ApiError } from "@/components/data/api";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { ConfirmButton } from "@/components/ui/dialog-button";
import { Field, Textarea } from "@/components/ui/field";
import { ErrorNotice, Notice } from "@/components/ui/notice";
import { Tabs } from "@/components/ui/tabs";
import type { RuleDefinition } from "@/lib/engine/rule-schema";
import { DRAFT_RULE_ID } from "@/lib/policies/trial";
import type { DocumentView } from "@/lib/policies/versions";
import type { RuleView } from "@/lib/policies/view";
import { Sentence, useWarnings, Warnings } from "../rule-summary";
import { BesideTester } from "../tester";
import { useMayEdit } from "../use-may-edit";
import { Conflict } from "./conflict";
import { checkForm, checkJson, definitionOf, differing, draftOf, fieldsOf } from "./draft";
import { writeJson } from "./json-text";
import { RuleFields } from "./rule-fields";

const VIEWS = [
  { value: "form", label: "Form" },
  { value: "json", label: "JSON" },
];

interface EditorProps {
  document: DocumentView;
  /** The server's latest copy; absent for a new rule. */
  stored?: RuleView;
  first: RuleDefinition;
  onClose: () => void;
}

export function RuleEditor({ document, stored, first, onClose }: EditorProps): ReactNode {
  const writes = useMayEdit(document.policy);
  const [opened, setOpened] = useState(stored);
  const [draft, setDraft] = useState(() => draftOf(first));
  const [json, setJson] = useState<string | null>(null);
  const { rule, problem } = useMemo(
    () => (json === null ? checkForm(draft) : checkJson(json)),
    [draft, json],
  );

  const { rules } = document.policy;
  const ruleId = rules.find(({ id }) => id === opened?.id)?.id;
  const withDraft = useMemo(
    () =>
      rule ? [...rules.filter(({ id }) => id !== ruleId), { ...rule, id: ruleId ?? DRAFT_RULE_ID }] : [],
    [rules, rule, ruleId],
  );
  const warnings = useWarnings(document.id, withDraft)(ruleId ?? DRAFT_RULE_ID);

  const save = useAction(async () => {
    if (!rule) throw new Error(problem);
    if (ruleId) await api.put(`firewall/rules/${ruleId}`, { ...rule, version: opened?.version });
    else await api.post("firewall/rules", { ...rule, policy_id: document.id });
    onClose();
  });
  const stale = save.error instanceof ApiError && save.error.status === 409;

  const startFrom = (latest: RuleView, edits: object): void => {
    setOpened(latest);
    setDraft(draftOf({ ...definitionOf(latest), ...edits }));
    setJson(null);
    save.reset();
  };
  const switchTo = (view: string): void => {
    if (view === "json") return setJson(json ?? writeJson(fieldsOf(draft)));
    // Text that is no rule has no form: saving it says why, and sends nothing.
    if (json !== null && !rule) return save.mutate();
    if (json !== null && rule) setDraft(draftOf(rule));
    setJson(null);
  };

  return (
    <BesideTester policyId={document.id} draft={{ rule_id: ruleId, rule }}>
      <form
        aria-label="Rule"
        className="card min-w-0"
        onChange={() => save.isError && !stale && save.reset()}
        onSubmit={(event) => {
          event.preventDefault();
          save.mutate();
        }}
      >
        <div className="flex items-start justify-between gap-3 border-b p-4 max-sm:flex-col sm:px-5">
          <div className="min-w-0 sm:py-1.5">
            {rule ? (
              <p className="text-[15px] font-medium">
                <Sentence rule={rule} />
              </p>
            ) : (
              <p className="text-muted wrap-anywhere">{problem}</p>
            )}
            <Warnings warnings={warnings} />
          </div>
          <div className="shrink-0">
            <Tabs label="View" tabs={VIEWS} value={json === null ? "form" : "json"} onChange={switchTo} />
          </div>
        </div>
        <fieldset disabled={!writes} className="flex min-w-0 flex-col gap-4 p-4 sm:px-5">
          {json === null ? (
            <RuleFields
              key={opened?.version}
              draft={draft}
              set={(change) => setDraft({ ...draft, ...change })}
            />
          ) : (
            <Field label="Rule as JSON" hint="Paste a rule as the API takes or returns it.">
              <Textarea
                rows={20}
                className="font-mono"
                spellCheck={false}
                value={json}
                onChange={({ target }) => setJson(target.value)}
              />
            </Field>
          )}
          {opened && !ruleId && (
            <Notice tone="warn">
              This rule is no longer in the policy. Saving adds your draft as a new rule.
            </Notice>
          )}
          {stale && opened && stored && stored.version !== opened.version ? (
            <Conflict
              opened={opened}
              latest={stored}
              onKeep={() => startFrom(stored, differing(rule ?? draft, definitionOf(opened)))}
              onDiscard={() => startFrom(stored, {})}
            />
          ) : (
            <ErrorNotice error={save.error} />
          )}
        </fieldset>
        {writes && (
          <div className="flex items-center gap-2 border-t px-4 py-3 sm:px-5">
            {ruleId && (
              <ConfirmButton
                label="Delete"
                title={`Delete ${opened?.label}?`}
                description="It stops judging calls at once. The policy's history can bring it back."
                onConfirm={() => api.delete(`firewall/rules/${ruleId}`).then(onClose)}
              />
            )}
            <Button className="ml-auto" onClick={onClose}>
              Cancel
            </Button>
            <Button type="submit" variant="primary" disabled={save.isPending}>
              Save rule
            </Button>
          </div>
        )}
      </form>
    </BesideTester>
  );
}
