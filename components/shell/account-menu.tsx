import { Bell, BellOff, KeyRound, LogOut, Settings, UserRound } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { endSession } from "@/components/auth/session";
import { useAction } from "@/components/data/use-action";
import { useViewer } from "@/components/data/viewer";
import { FormDialog } from "@/components/form/form-dialog";
import { Notifier } from "@/components/notifications/notifier";
import { NotificationsDialog } from "@/components/notifications/notifications-dialog";
import { useNotifications } from "@/components/notifications/use-notifications";
import { Menu, MenuItem, MenuLabel, MenuSeparator } from "@/components/ui/menu";
import { NameDialog, PasswordDialog } from "./account-dialogs";

export function AccountMenu(): ReactNode {
  const { account, workspace, may } = useViewer();
  const notifications = useNotifications(account.email);
  const [dialog, setDialog] = useState<"notifications" | "name" | "password">();
  const close = (): void => setDialog(undefined);
  const router = useRouter();
  const signOut = useAction(endSession);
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
            icon={notifications.mode === "off" ? BellOff : Bell}
            onSelect={() => setDialog("notifications")}
          >
            Notifications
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
        {workspace.role === "reviewer" && (
          <MenuItem icon={Settings} onSelect={() => router.push("/settings")}>
            Your settings
          </MenuItem>
        )}
        <MenuItem icon={LogOut} onSelect={() => signOut.mutate()}>
          Sign out
        </MenuItem>
      </Menu>
      {notifications.mode === "tab" && may("approvals:decide") && <Notifier />}
      {dialog === "notifications" && <NotificationsDialog notifications={notifications} onClose={close} />}
      {dialog === "name" && <NameDialog onClose={close} />}
      {dialog === "password" && <PasswordDialog onClose={close} />}
      {signOut.isError && (
        <FormDialog
          title="Signing out failed"
          description={signOut.error?.message}
          submit="Try again"
          onSubmit={endSession}
          onClose={signOut.reset}
        />
      )}
    </>
  );
}
