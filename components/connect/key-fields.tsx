import type { ReactNode } from "react";
import { usePagedList } from "@/components/data/use-paged-list";
import { useField } from "@/components/form/context";
import { ChecksField, SelectField, TextField } from "@/components/form/fields";
import { LOCAL_TIME, NUMBER, OPTIONAL_TEXT } from "@/components/form/formats";
import { ErrorNotice, Notice } from "@/components/ui/notice";
import type { KeyFields as KeyValues } from "@/lib/features/keys/view";
import type { PolicyView } from "@/lib/features/policies/view";

const SCOPES = Object.entries({
  gateway: "Has calls judged, and waits for decisions.",
  relay: "Sends chat completions through the relay.",
  "events:write": "Creates Lynx approvals.",
  "policies:read": "Reads Lynx approvals.",
}).map(([value, hint]) => ({ value, label: value, hint }));

export const NEW_KEY: KeyValues = {
  name: "",
  scopes: ["gateway"],
  policy_id: null,
  owner_email: null,
  rate_limit_per_minute: null,
  expires_at: null,
};

function PolicyField(): ReactNode {
  const { data: policies, error } = usePagedList<PolicyView>(["config"], "firewall/policies", { limit: 200 });
  const chosen = useField<number | null>("policy_id").value;
  const fallback = policies?.find((policy) => policy.is_default && policy.enabled);
  const own = policies?.find((policy) => policy.id === chosen);
  const choices = [
    { value: null, label: `Workspace default${fallback ? ` (${fallback.name})` : ""}` },
    ...(policies ?? []).map(({ id, name, enabled }) => ({
      value: id,
      label: enabled ? name : `${name} (off)`,
    })),
  ];
  return (
    <>
      <SelectField name="policy_id" label="Policy" choices={choices} />
      <ErrorNotice error={error} />
      {own?.enabled && own !== fallback && (
        <Notice tone="warn">
          Only “{own.name}” will judge this key. The workspace default no longer applies to it.
        </Notice>
      )}
      {policies && !own?.enabled && !fallback && (
        <Notice tone="warn">No policy will be in force, so every call by this key will pass.</Notice>
      )}
    </>
  );
}

export function KeyFields(): ReactNode {
  return (
    <>
      <TextField name="name" label="Name" required placeholder="deploy-bot" />
      <ChecksField name="scopes" label="Scopes" choices={SCOPES} />
      <PolicyField />
      <TextField
        name="owner_email"
        label="Owner (optional)"
        type="email"
        placeholder="Email"
        format={OPTIONAL_TEXT}
      />
      <div className="grid gap-4 sm:grid-cols-2">
        <TextField
          name="rate_limit_per_minute"
          label="Requests a minute"
          type="number"
          placeholder="No limit"
          format={NUMBER}
        />
        <TextField name="expires_at" label="Expires (optional)" type="datetime-local" format={LOCAL_TIME} />
      </div>
    </>
  );
}
