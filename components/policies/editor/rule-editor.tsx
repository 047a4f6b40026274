import { useMemo, useRef, useState, type ReactNode } from "react";
import { api, ApiError } from "@/components/data/api";
import { FormContext, type FormState } from "@/components/form/context";
import { DraftForm } from "@/components/form/form";
import { DialogButton } from "@/components/ui/dialog-button";
import { Notice } from "@/components/ui/notice";
import { Tabs } from "@/components/ui/tabs";
import { compileRule } from "@/lib/engine/compile";
import { effectiveIndex } from "@/lib/engine/placement";
import { DRAFT_RULE_ID, withDraft } from "@/lib/features/policies/trial";
import type { DocumentView } from "@/lib/features/policies/versions";
import type { RuleView } from "@/lib/features/policies/view";
import { indexOfPlace } from "../position-options";
import { readableRules, useWarnings } from "../rule-summary";
import { BesideTester } from "../tester/tester";
import { useMayEdit } from "../use-may-edit";
import { DeleteRule } from "./delete-rule";
import { checkForm, dropsEdits, updateOf } from "./draft";
import { JsonField } from "./json-field";
import { PlaceField } from "./place-field";
import { PresentTotals } from "./present-totals";
import { RuleFields } from "./rule-fields";
import { RuleHeading } from "./rule-heading";
import type { RuleDraft } from "./use-rule-draft";

const VIEWS = [
  { value: "form", label: "Form" },
  { value: "json", label: "JSON" },
];
const CARD = "card flex min-w-0 flex-col gap-4 p-4 sm:px-5";
const NO_NOTES = { issues: [], claim: () => () => {}, claimed: [] };

interface EditorProps extends RuleDraft {
  document: DocumentView;
  onClose: (addedId?: number) => void;
}

export function RuleEditor({ document, draft, stored, opened, onClose }: EditorProps): ReactNode {
  const writes = useMayEdit(document.policy);
  const { values } = draft;
  const [chosenView, setView] = useState("form");
  const view = values.unread ? "json" : chosenView;
  const { rule, issues } = checkForm(values);

  const { rules } = document.policy;
  const numbered = useMemo(() => readableRules(rules), [rules]);
  const compiled = useMemo(
    () => rules.map(({ id, ...definition }) => compileRule({ id, definition })),
    [rules],
  );
  const effective = rule && !stored ? effectiveIndex(compiled, rule) : rules.length;
  const chosen = indexOfPlace(rules, values.place);
  const index = chosen < 0 ? effective : chosen;
  const placed = stored ? { rule_id: stored.id } : { position: index + 1 };

  const drafted = rule ? withDraft(numbered, { ...placed, rule }) : [];
  const warningsOf = useWarnings(document.id, document.policy.show_args, drafted);
  const warnings = warningsOf(stored?.id ?? DRAFT_RULE_ID);

  const addedId = useRef<number>(undefined);
  const save = async (): Promise<void> => {
    if (!rule) throw new ApiError("The rule is not valid.", 400, { issues });
    if (!stored) {
      const position = chosen < 0 ? "auto" : chosen + 1;
      addedId.current = (
        await api.post<RuleView>("firewall/rules", { ...rule, policy_id: document.id, position })
      ).id;
      return;
    }
    const theirVerdict = rule.verdict === stored.definition.verdict && rule.verdict !== opened?.verdict;
    if (theirVerdict && dropsEdits(draft)) {
      const message = "Someone else changed this rule’s verdict, and your edits do not apply to the new one.";
      throw new ApiError(`Not saved. ${message} Change it back, or cancel.`, 409);
    }
    const update = updateOf(stored.definition, rule);
    if (update) await api.put(`firewall/rules/${stored.id}`, update);
  };

  const fields = (
    <>
      <div className="-mx-4 flex items-start justify-between gap-3 border-b px-4 pb-4 max-sm:flex-col sm:-mx-5 sm:px-5">
        <RuleHeading rule={rule} issues={issues} warnings={warnings} />
        <div className="shrink-0">
          <Tabs label="View" tabs={VIEWS} value={view} onChange={setView} />
        </div>
      </div>
      {opened && !stored && (
        <div role="alert">
          <Notice tone="warn">
            Someone else deleted this rule.
            {writes && " Your draft is still here, and saving adds it as a new rule."}
          </Notice>
        </div>
      )}
      <fieldset disabled={!writes} className="flex min-w-0 flex-col gap-4">
        {view === "json" ? (
          <JsonField values={values} isNew={!stored} />
        ) : (
          <RuleFields values={values} totals={<PresentTotals stored={stored} draft={rule} />} />
        )}
        {!stored && rules.length > 0 && <PlaceField {...{ rule, rules, compiled, effective, index }} />}
      </fieldset>
    </>
  );
  const deleted = (): void => {
    draft.discard();
    onClose();
  };

  return (
    <BesideTester document={document} draft={{ ...placed, rule }}>
      {writes ? (
        <DraftForm
          draft={draft}
          aria-label="Rule"
          className={CARD}
          submit="Save rule"
          onSubmit={save}
          onDone={() => onClose(addedId.current)}
          onCancel={onClose}
          actions={
            stored && (
              <DialogButton
                variant="ghost"
                className="order-first"
                dialog={(close) => (
                  <DeleteRule
                    id={stored.id}
                    opened={opened ?? stored.definition}
                    onDeleted={deleted}
                    onClose={close}
                  />
                )}
              >
                Delete
              </DialogButton>
            )
          }
        >
          {fields}
        </DraftForm>
      ) : (
        <FormContext value={{ ...NO_NOTES, draft: draft as FormState["draft"] }}>
          <div className={CARD}>{fields}</div>
        </FormContext>
      )}
    </BesideTester>
  );
}
