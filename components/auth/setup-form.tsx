"use client";
import type { ReactNode } from "react";
import { api } from "@/components/data/api";
import { openWorkspace } from "@/components/shell/addresses";
import { Field, Input } from "@/components/ui/field";
import { Form, type FormValues } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { PasswordField } from "./password-field";
import { startSession, startSignOn } from "./session";
import { useLinkToken } from "./use-link-token";

export function SetupForm({ passwords }: { passwords: boolean }): ReactNode {
  const token = useLinkToken();
  if (token === "")
    return <Notice tone="warn">Open the whole set-up link that the server printed when it started.</Notice>;

  const setUp = async ({ text, raw }: FormValues): Promise<void> => {
    const { workspace_id } = await api.post<{ workspace_id: number }>("/api/setup", {
      token,
      workspace: text("workspace"),
      name: text("name") || undefined,
      email: text("email"),
      password: passwords ? raw("password") : undefined,
    });
    if (!passwords) return startSignOn("/");
    await startSession(text("email"), raw("password"));
    openWorkspace(workspace_id);
  };
  return (
    <Form wide submit="Create workspace" onSubmit={setUp}>
      <Field label="Workspace name">
        <Input name="workspace" required autoFocus placeholder="Your team or company" />
      </Field>
      <Field label="Your name (optional)">
        <Input name="name" autoComplete="name" />
      </Field>
      <Field label="Email" hint={!passwords && "The address that your sign-on provider knows you by."}>
        <Input name="email" type="email" autoComplete="username" required />
      </Field>
      {passwords && <PasswordField isNew />}
    </Form>
  );
}
