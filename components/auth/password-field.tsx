import type { ReactNode } from "react";
import { TextField } from "@/components/form/fields";

export function PasswordField({
  label = "Password",
  name = "password",
  isNew = false,
}: {
  label?: string;
  name?: string;
  isNew?: boolean;
}): ReactNode {
  return (
    <TextField
      {...{ name, label }}
      hint={isNew && "At least 10 characters."}
      type="password"
      required
      minLength={isNew ? 10 : undefined}
      autoComplete={isNew ? "new-password" : "current-password"}
    />
  );
}
