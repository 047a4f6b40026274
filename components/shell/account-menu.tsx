import { Bell, BellOff, KeyRound, LogOut, UserRound } from "lucide-react";
import { useState, type ReactNode } from "react";
import { PasswordField } from "@/components/auth/password-field";
import { endSession } from "@/components/auth/session";
import { api } from "@/components/data/api";
import { Notifier } from "@/components/notifications/notifier";
import { ObstacleDialog } from "@/components/notifications/obstacle-dialog";
import { useNotifications, type Obstacle } from "@/components/notifications/use-notifications";
import { FormDialog } from "@/components/ui/dialog";
import { Field, Input } from "@/components/ui/field";
import type { FormValues } from "@/components/ui/form";
import { Menu, MenuItem, MenuLabel, MenuSeparator } from "@/components/ui/menu";
import { useViewer } from "./viewer";

async function changePassword({ raw }: FormValues): Promise<void> {
  await api.post("/api/me/password", { current_password: raw("current"), new_password: raw("new") });
  location.assign("/sign-in");
}

export function AccountMenu(): ReactNode {
  const { account, workspace, may } = useViewer();
  const notifications = useNotifications(account.email);
  const [obstacle, setObstacle] = useState<Obstacle>();
  const [dialog, setDialog] = useState<"name" | "password">();
  const close = (): void => setDialog(undefined);
  const [initial] = account.name || account.email;
  const avatar = (
    <span className="grid size-6 place-items-center rounded-full bg-accent-soft text-xs font-semibold text-accent uppercase">
      {initial}
    </span>
  );
  return (
    <>
      <Menu label="Account" trigger={avatar}>
        <MenuLabel>
          <span className="block truncate text-sm font-medium text-ink">{account.name}</span>
          {account.email} · {workspace.role}
        </MenuLabel>
        <MenuSeparator />
        {may("approvals:decide") && (
          <MenuItem
            icon={notifications.on ? BellOff : Bell}
            onSelect={() => void notifications.toggle().then(setObstacle)}
          >
            {notifications.on ? "Turn off notifications" : "Turn on notifications"}
          </MenuItem>
        )}
        <MenuItem icon={UserRound} onSelect={() => setDialog("name")}>
          Change name
        </MenuItem>
        {account.has_password && (
          <MenuItem icon={KeyRound} onSelect={() => setDialog("password")}>
            Change password
          </MenuItem>
        )}
        <MenuItem icon={LogOut} onSelect={() => void endSession()}>
          Sign out
        </MenuItem>
      </Menu>
      {notifications.on && may("approvals:decide") && <Notifier />}
      {obstacle && <ObstacleDialog obstacle={obstacle} onClose={() => setObstacle(undefined)} />}
      {dialog === "name" && (
        <FormDialog
          title="Change name"
          description="It is shown beside your decisions."
          submit="Save"
          onSubmit={({ text }) => api.put("/api/me", { name: text("name") })}
          onClose={close}
        >
          <Field label="Name">
            <Input name="name" required defaultValue={account.name ?? ""} />
          </Field>
        </FormDialog>
      )}
      {dialog === "password" && (
        <FormDialog
          title="Change password"
          description="This signs you out everywhere, here too."
          submit="Change password"
          onSubmit={changePassword}
          onClose={close}
        >
          <PasswordField label="Current password" name="current" />
          <PasswordField label="New password" name="new" isNew />
        </FormDialog>
      )}
    </>
  );
}
