import { useState, type ReactNode } from "react";
import { api } from "@/components/data/api";
import { SelectField } from "@/components/form/fields";
import { SecretDialog } from "@/components/form/secret-dialog";
import { Notice } from "@/components/ui/notice";
import { RelativeTime, useIsFuture } from "@/components/ui/time";
import type { KeyView } from "@/lib/features/keys/view";

const OVERLAPS = [
  { value: 0, label: "At once" },
  { value: 3600, label: "In 1 hour" },
  { value: 86_400, label: "In 1 day" },
];

export function RotateKey({ agentKey, onClose }: { agentKey: KeyView; onClose: () => void }): ReactNode {
  const { id, name, old_secret_until: until } = agentKey;
  // As it was on opening, so that a second try after a lost reply is refused and ends no secret.
  const [prefix] = useState(agentKey.prefix);
  const overlapping = useIsFuture(until);
  return (
    <SecretDialog
      title={`Rotate ${name}`}
      description="The key gets a new secret and keeps its approvals."
      submit="Rotate"
      noun="key"
      present={{ overlap_seconds: 3600 }}
      create={async ({ values }) =>
        (await api.post<{ key: string }>(`keys/${id}/rotate`, { ...values, expected: { prefix } })).key
      }
      onClose={onClose}
    >
      {until && overlapping && (
        <Notice tone="warn">
          The secret from before the last rotation would stop working <RelativeTime at={until} as="future" />.
          Rotating again ends it at once, so first give your agents the present one, or a new key.
        </Notice>
      )}
      <SelectField
        name="overlap_seconds"
        label="The old secret stops working"
        hint={`That is ${prefix}…`}
        choices={OVERLAPS}
      />
    </SecretDialog>
  );
}
