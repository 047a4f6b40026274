import { useQueryClient } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { api } from "@/components/data/api";
import { useViewer } from "@/components/shell/viewer";
import { FormDialog } from "@/components/ui/dialog";
import { ConfirmButton } from "@/components/ui/dialog-button";
import { Checkbox, Field, Input, Select } from "@/components/ui/field";
import type { FormValues } from "@/components/ui/form";
import type { PolicyFields, PolicyView } from "@/lib/policies/view";
import { useMayEdit } from "./use-may-edit";
import { usePolicies } from "./use-policies";
import { DEFAULT_VERDICT_WORDS } from "./wording";

export function readPolicyFields({ text, checked }: FormValues, shown: string[] = []): PolicyFields {
  return {
    name: text("name"),
    default_verdict: text("default_verdict") as PolicyFields["default_verdict"],
    enabled: checked("enabled"),
    is_default: checked("is_default"),
    shadow_mode: checked("shadow_mode"),
    protected: checked("protected"),
    show_args: checked("show_args") ? (shown.length > 0 ? shown : ["$"]) : [],
  };
}

export function PolicyInputs({ policy }: { policy: Partial<PolicyFields> }): ReactNode {
  const { may } = useViewer();
  const presentDefault = usePolicies().data?.find(({ is_default }) => is_default);
  const mayReplaceDefault = useMayEdit(presentDefault);
  return (
    <>
      <Field label="Name">
        <Input name="name" required placeholder="Production" defaultValue={policy.name} />
      </Field>
      <Field label="A call that no rule matches">
        <Select name="default_verdict" defaultValue={policy.default_verdict}>
          {Object.entries(DEFAULT_VERDICT_WORDS).map(([verdict, words]) => (
            <option key={verdict} value={verdict}>
              {words}
            </option>
          ))}
        </Select>
      </Field>
      <div className="space-y-1">
        <Checkbox
          name="enabled"
          label="Enabled"
          hint="A policy that is off judges no call."
          defaultChecked={policy.enabled}
        />
        <Checkbox
          name="is_default"
          label="Default policy"
          hint={
            mayReplaceDefault
              ? "Judges the calls of every key without a policy of its own."
              : "The present default is protected. Only admins may replace it."
          }
          disabled={!mayReplaceDefault}
          defaultChecked={policy.is_default}
        />
        <Checkbox
          name="shadow_mode"
          label="Shadow mode"
          hint="Lets calls run, and counts what the rules would have stopped."
          defaultChecked={policy.shadow_mode}
        />
        {may("policies:protect") && (
          <Checkbox
            name="protected"
            label="Protected"
            hint="Only admins may change it, or replace it as the default."
            defaultChecked={policy.protected}
          />
        )}
        <Checkbox
          name="show_args"
          label="Show arguments to reviewers"
          hint="On every hold whose rule names none to show."
          defaultChecked={Boolean(policy.show_args?.length)}
        />
      </div>
    </>
  );
}

export function PolicySettings({ policy, onClose }: { policy: PolicyView; onClose: () => void }): ReactNode {
  const [opened] = useState(policy);
  // Only what was edited here is sent, so that it undoes nothing another member saved meanwhile.
  const save = (values: FormValues): Promise<unknown> => {
    const differs = (field: string, value: unknown): boolean =>
      String(value) !== String(opened[field as keyof PolicyFields]);
    const edited = Object.entries(readPolicyFields(values, opened.show_args)).filter(([field, value]) =>
      differs(field, value),
    );
    // Where they changed the same field, the version that this form began with gets the save refused.
    const clashes = edited.some(([field]) => differs(field, policy[field as keyof PolicyFields]));
    const { version } = clashes ? opened : policy;
    return api.put(`firewall/policies/${policy.id}`, { ...Object.fromEntries(edited), version });
  };
  return (
    <FormDialog title="Policy settings" submit="Save" onSubmit={save} onClose={onClose}>
      <PolicyInputs policy={opened} />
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
      description={`Its rules and history go with it.${policy.is_default ? " It is the default: keys without a policy of their own will have every call let through." : ""}`}
      onConfirm={async () => {
        await api.delete(`firewall/policies/${policy.id}`);
        // The list of policies would else lead straight back here.
        await client.refetchQueries({ queryKey: ["firewall/policies"] });
        router.replace("/policies");
      }}
    />
  );
}
