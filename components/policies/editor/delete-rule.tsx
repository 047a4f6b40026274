import type { ReactNode } from "react";
import { api } from "@/components/data/api";
import { useResource } from "@/components/data/use-resource";
import { FormDialog } from "@/components/form/form-dialog";
import { ruleName } from "@/components/ui/api-wording";
import { Notice } from "@/components/ui/notice";
import { difference } from "@/lib/base/json/difference";
import type { RuleDefinition } from "@/lib/engine/rule-schema";
import type { RuleView } from "@/lib/features/policies/view";
import { FieldChanges } from "../changes";

interface DeleteProps {
  id: number;
  /** The rule as it was when the editor was opened. */
  opened: RuleDefinition;
  onDeleted: () => void;
  onClose: () => void;
}

function editsSince(opened: RuleDefinition, present: RuleView): ReturnType<typeof difference> {
  const { id, policy_id, version, created_at, updated_at, args_match_json, ...definition } = present;
  return difference(opened, { ...definition, priority: opened.priority });
}

export function DeleteRule({ id, opened, onDeleted, onClose }: DeleteProps): ReactNode {
  const path = `firewall/rules/${id}`;
  const { data: shown } = useResource<RuleView>(["config"], path);
  const edits = shown && editsSince(opened, shown);
  const remove = async (): Promise<void> => {
    const present = await api.get<RuleView>(path);
    if (editsSince(opened, present) && present.version !== shown?.version) {
      throw new Error("Not deleted: someone else has just changed this rule.");
    }
    await api.delete(`${path}?version=${present.version}`);
    onDeleted();
  };
  return (
    <FormDialog
      title={`Delete ${ruleName(opened.label)}?`}
      description="It stops judging calls at once. The policy's history can bring it back."
      submit={edits ? "Delete anyway" : "Delete"}
      variant="danger"
      onSubmit={remove}
      onClose={onClose}
    >
      {edits && (
        <div role="alert" className="flex flex-col gap-3">
          <Notice tone="warn">Someone else changed this rule after you opened it.</Notice>
          <FieldChanges {...edits} />
        </div>
      )}
    </FormDialog>
  );
}
