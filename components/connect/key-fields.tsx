import { useState, type ReactNode } from "react";
import { usePagedList } from "@/components/data/use-paged-list";
import { Checkbox, Field, Fieldset, Input, Select } from "@/components/ui/field";
import { fromLocalInput, toLocalInput } from "@/components/ui/filter-inputs";
import type { FormValues } from "@/components/ui/form";
import { ErrorNotice, Notice } from "@/components/ui/notice";
import type { KeyView } from "@/lib/access/key-view";
import type { PolicyView } from "@/lib/policies/view";

const SCOPES = {
  gateway: "Has calls judged, and waits for decisions.",
  relay: "Sends chat completions through the relay.",
  "events:write": "Creates Lynx approvals.",
  "policies:read": "Reads Lynx approvals.",
};

export function readKey({ text, list }: FormValues, old?: KeyView): object {
  const expiry = text("expires_at");
  return {
    name: text("name"),
    scopes: list("scopes"),
    policy_id: Number(text("policy_id")) || null,
    owner_email: text("owner_email") || null,
    // The field has no seconds, so an untouched one must not be sent back.
    expires_at: expiry === toLocalInput(old?.expires_at ?? null) ? undefined : fromLocalInput(expiry),
  };
}

export function KeyFields({ old }: { old?: KeyView }): ReactNode {
  const policies = usePagedList<PolicyView>(["config"], "firewall/policies", { limit: 200 });
  const [policyId, setPolicyId] = useState(String(old?.policy_id ?? ""));
  const fallback = policies.data?.find((policy) => policy.is_default && policy.enabled);
  const own = policies.data?.find((policy) => String(policy.id) === policyId);
  const scopes: string[] = old?.scopes ?? ["gateway"];
  return (
    <>
      <Field label="Name">
        <Input name="name" required placeholder="deploy-bot" defaultValue={old?.name} />
      </Field>
      <Fieldset legend="Scopes">
        {Object.entries(SCOPES).map(([scope, hint]) => (
          <Checkbox
            key={scope}
            name="scopes"
            value={scope}
            label={scope}
            hint={hint}
            defaultChecked={scopes.includes(scope)}
          />
        ))}
      </Fieldset>
      <Field label="Policy">
        <Select name="policy_id" value={policyId} onChange={(event) => setPolicyId(event.target.value)}>
          <option value="">Workspace default{fallback && ` (${fallback.name})`}</option>
          {policyId && !own && <option value={policyId}>Policy {policyId}</option>}
          {policies.data?.map(({ id, name, enabled }) => (
            <option key={id} value={id}>
              {name}
              {!enabled && " (disabled)"}
            </option>
          ))}
        </Select>
      </Field>
      <ErrorNotice error={policies.error} />
      {own?.enabled && (
        <Notice tone="warn">
          Only “{own.name}” will judge this key. The workspace default no longer applies to it.
        </Notice>
      )}
      {policies.data && !own?.enabled && !fallback && (
        <Notice tone="warn">No policy will be in force, so every call by this key will pass.</Notice>
      )}
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label="Owner (optional)">
          <Input name="owner_email" type="email" placeholder="Email" defaultValue={old?.owner_email ?? ""} />
        </Field>
        <Field label="Expires (optional)">
          <Input
            name="expires_at"
            type="datetime-local"
            defaultValue={toLocalInput(old?.expires_at ?? null)}
          />
        </Field>
      </div>
    </>
  );
}
