import { Check, Plus } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { api } from "@/components/data/api";
import { useViewer } from "@/components/data/viewer";
import { FormDialog } from "@/components/form/form-dialog";
import { DialogButton } from "@/components/ui/dialog-button";
import { Menu, MenuItem } from "@/components/ui/menu";
import { POLICY_DEFAULTS } from "@/lib/features/policies/document";
import type { PolicyView } from "@/lib/features/policies/view";
import { PolicyInputs } from "./policy-settings";
import { usePolicies } from "./use-policies";

export function PolicyPicker({ current }: { current: number }): ReactNode {
  const router = useRouter();
  const { data = [], hasMore, loadMore } = usePolicies();
  if (data.length < 2) return null;
  return (
    <Menu label="Switch policy" trigger="Switch policy">
      {data.map(({ id, name, is_default }) => (
        <MenuItem
          key={id}
          icon={id === current ? Check : undefined}
          onSelect={() => router.push(`/policies/${id}`)}
        >
          {name}
          {is_default && <span className="text-muted"> · default</span>}
        </MenuItem>
      ))}
      {hasMore && <MenuItem onSelect={loadMore}>Load more</MenuItem>}
    </Menu>
  );
}

export function NewPolicyButton({ first = false }: { first?: boolean }): ReactNode {
  const router = useRouter();
  if (!useViewer().may("policies:write")) return null;
  return (
    <DialogButton
      variant={first ? "primary" : "ghost"}
      size={first ? "normal" : "small"}
      dialog={(close) => (
        <FormDialog
          title="New policy"
          submit="Create policy"
          onClose={close}
          present={{ name: "", ...POLICY_DEFAULTS, is_default: first }}
          draftId="new-policy"
          onSubmit={async ({ values }) => {
            const { id } = await api.post<PolicyView>("firewall/policies", values);
            router.push(`/policies/${id}${first ? location.search : ""}`);
          }}
        >
          <PolicyInputs />
        </FormDialog>
      )}
    >
      <Plus /> New policy
    </DialogButton>
  );
}
