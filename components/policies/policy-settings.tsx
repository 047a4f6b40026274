import { useQueryClient } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { api } from "@/components/data/api";
import { useViewer } from "@/components/data/viewer";
import { CheckField, SelectField, TextField } from "@/components/form/fields";
import { ConfirmButton, FormDialog } from "@/components/form/form-dialog";
import type { PolicyView } from "@/lib/features/policies/view";
import { ShowArgsField } from "./show-args-field";
import { useMayEdit } from "./use-may-edit";
import { usePolicies } from "./use-policies";
import { DEFAULT_VERDICT_WORDS } from "./wording";

const DEFAULT_VERDICTS = Object.entries(DEFAULT_VERDICT_WORDS).map(([value, label]) => ({ value, label }));

/** The fields of the policy with that id, or of a new one. */
export function PolicyInputs({ id }: { id?: number }): ReactNode {
  const { may } = useViewer();
  const presentDefault = usePolicies().data?.find(({ is_default }) => is_default);
  const mayReplaceDefault = useMayEdit(presentDefault);
  const inPlaceOf = presentDefault && presentDefault.id !== id ? `, in place of ${presentDefault.name}` : "";
  return (
    <>
      <TextField name="name" label="Name" required placeholder="Production" />
      <SelectField name="default_verdict" label="A call that no rule matches" choices={DEFAULT_VERDICTS} />
      <div className="space-y-1">
        <CheckField name="enabled" label="Enabled" hint="A policy that is off judges no call." />
        <CheckField
          name="is_default"
          label="Default policy"
          hint={
            mayReplaceDefault
              ? `Judges the calls of every key without a policy of its own${inPlaceOf}.`
              : "The present default is protected. Only admins may replace it."
          }
          disabled={!mayReplaceDefault}
        />
        <CheckField
          name="shadow_mode"
          label="Shadow mode"
          hint="Lets calls run, and counts what the rules would have stopped."
        />
        {may("policies:protect") && (
          <CheckField
            name="protected"
            label="Protected"
            hint="Only admins may change it, or replace it as the default."
          />
        )}
        <ShowArgsField hint="On every hold whose rule names none to show." />
      </div>
    </>
  );
}

export function PolicySettings({ policy, onClose }: { policy: PolicyView; onClose: () => void }): ReactNode {
  const path = `firewall/policies/${policy.id}`;
  return (
    <FormDialog
      title="Policy settings"
      submit="Save"
      present={policy}
      draftId={path}
      onSubmit={({ changes, expected }) => api.put(path, { ...changes, expected })}
      onClose={onClose}
    >
      <PolicyInputs id={policy.id} />
      <div className="-ml-2">
        <DeletePolicy policy={policy} />
      </div>
    </FormDialog>
  );
}

function DeletePolicy({ policy }: { policy: PolicyView }): ReactNode {
  const router = useRouter();
  const client = useQueryClient();
  return (
    <ConfirmButton
      label="Delete policy"
      title={`Delete ${policy.name}?`}
      description="Its rules and history go with it."
      onConfirm={async () => {
        await api.delete(`firewall/policies/${policy.id}`);
        // The list of policies would else lead straight back here.
        await client.refetchQueries({ queryKey: ["firewall/policies"] });
        router.replace("/policies");
      }}
    />
  );
}
