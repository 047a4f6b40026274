import type { ReactNode } from "react";
import { Field, Input } from "@/components/ui/field";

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
    <Field label={label} hint={isNew && "At least 10 characters."}>
      <Input
        name={name}
        type="password"
        required
        minLength={isNew ? 10 : undefined}
        autoComplete={isNew ? "new-password" : "current-password"}
      />
    </Field>
  );
}
