import { Check, Plus } from "lucide-react";
import { useState, type ReactNode } from "react";
import { openWorkspace } from "@/components/data/addresses";
import { api } from "@/components/data/api";
import { useViewer } from "@/components/data/viewer";
import { TextField } from "@/components/form/fields";
import { FormDialog } from "@/components/form/form-dialog";
import { Menu, MenuItem, MenuLabel, MenuSeparator } from "@/components/ui/menu";

async function create(name: string): Promise<void> {
  openWorkspace((await api.post<{ id: number }>("/api/workspaces", { name })).id);
}

export function WorkspaceMenu(): ReactNode {
  const { account, workspace } = useViewer();
  const [creating, setCreating] = useState(false);
  return (
    <>
      <Menu
        label={`Workspace: ${workspace.name}`}
        trigger={<span className="max-w-28 truncate text-sm text-ink">{workspace.name}</span>}
      >
        <MenuLabel>Workspaces</MenuLabel>
        {account.workspaces.map(({ id, name }) => (
          <MenuItem
            key={id}
            icon={id === workspace.id ? Check : undefined}
            onSelect={() => openWorkspace(id)}
          >
            {name}
          </MenuItem>
        ))}
        {account.workspaces.some(({ role }) => role === "admin") && (
          <>
            <MenuSeparator />
            <MenuItem icon={Plus} onSelect={() => setCreating(true)}>
              New workspace
            </MenuItem>
          </>
        )}
      </Menu>
      {creating && (
        <FormDialog
          title="New workspace"
          description="It has its own members, keys and audit log, and begins with the starter policy."
          submit="Create workspace"
          present={{ name: "" }}
          onSubmit={({ values }) => create(values.name)}
          onClose={() => setCreating(false)}
        >
          <TextField name="name" label="Name" required />
        </FormDialog>
      )}
    </>
  );
}
