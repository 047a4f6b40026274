import type { ReactNode } from "react";
import { PasswordField } from "@/components/auth/password-field";
import { leaveForSignIn, PASSWORD_CHANGED_COOKIE } from "@/components/data/addresses";
import { api } from "@/components/data/api";
import { useViewer } from "@/components/data/viewer";
import { TextField } from "@/components/form/fields";
import { FormDialog } from "@/components/form/form-dialog";

export function NameDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { name } = useViewer().account;
  return (
    <FormDialog
      title="Change name"
      description="It is shown with your email beside your decisions. Each of your workspaces audits the change."
      submit="Save"
      present={{ name }}
      onSubmit={({ values, expected }) => api.put("/api/me", { ...values, expected })}
      onClose={onClose}
    >
      <TextField name="name" label="Name" required />
    </FormDialog>
  );
}

async function changePassword(passwords: object): Promise<void> {
  await api.post("/api/me/password", passwords);
  document.cookie = `${PASSWORD_CHANGED_COOKIE}=1; path=/sign-in; max-age=30; samesite=lax`;
  leaveForSignIn();
}

export function PasswordDialog({ onClose }: { onClose: () => void }): ReactNode {
  return (
    <FormDialog
      title="Change password"
      description="This signs you out everywhere, here too. Your tokens keep working: revoke them in Settings if someone else may have had your password."
      submit="Change password"
      present={{ current_password: "", new_password: "" }}
      onSubmit={({ values }) => changePassword(values)}
      onClose={onClose}
    >
      <PasswordField label="Current password" name="current_password" />
      <PasswordField label="New password" name="new_password" isNew />
    </FormDialog>
  );
}
