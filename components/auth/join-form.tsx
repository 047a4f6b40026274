import type { ReactNode } from "react";
import { openWorkspace } from "@/components/data/addresses";
import { api } from "@/components/data/api";
import { SelectField, TextField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { Field, Input } from "@/components/ui/field";
import type { InvitationPreview } from "@/lib/features/access/accept-invitation";
import { PasswordField } from "./password-field";
import { startSession } from "./session";

type Values = { account: "existing" | "new"; name: string; password: string };

const ACCOUNTS = [
  {
    value: "existing",
    label: "The account I already have",
    hint: "If you did not make it, or do not know its password, choose a new account.",
  },
  {
    value: "new",
    label: "A new account",
    hint: "It has its own password, and shares nothing with this address's other account.",
  },
];

/** Accepts an invitation with a password. */
export function JoinForm({ token, preview }: { token?: string; preview: InvitationPreview }): ReactNode {
  const { email, has_password, can_create_account } = preview;
  const present: Values = {
    account: can_create_account && !has_password ? "new" : "existing",
    name: "",
    password: "",
  };
  const accept = async ({ account, name, password }: Values): Promise<void> => {
    const body = { token, name: name || undefined, password, new_account: account === "new" };
    await api.post("/api/invitations/accept", body);
    await startSession(email, password);
    openWorkspace(preview.workspace_id);
  };
  return (
    <Form wide submit="Join workspace" present={present} onSubmit={({ values }) => accept(values)}>
      {({ account }) => (
        <>
          <Field label="Email">
            <Input readOnly value={email} autoComplete="username" />
          </Field>
          {has_password && can_create_account && (
            <SelectField name="account" label="Join with" choices={ACCOUNTS} />
          )}
          {account === "new" && <TextField name="name" label="Your name (optional)" autoComplete="name" />}
          <PasswordField isNew={account === "new"} />
        </>
      )}
    </Form>
  );
}
