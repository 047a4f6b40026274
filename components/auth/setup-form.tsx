"use client";
import type { ReactNode } from "react";
import { openWorkspace } from "@/components/data/addresses";
import { api } from "@/components/data/api";
import { TextField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { Notice } from "@/components/ui/notice";
import { PasswordField } from "./password-field";
import { startSession, startSignOn } from "./session";
import { useLinkToken } from "./use-link-token";

const EMPTY = { workspace: "", name: "", email: "", password: "" };

export function SetupForm({ passwords }: { passwords: boolean }): ReactNode {
  const token = useLinkToken();
  if (token === "")
    return <Notice tone="warn">Open the whole set-up link that the server printed when it started.</Notice>;

  const setUp = async ({ workspace, name, email, password }: typeof EMPTY): Promise<void> => {
    const { workspace_id } = await api.post<{ workspace_id: number }>("/api/setup", {
      token,
      workspace,
      name: name || undefined,
      email,
      password: passwords ? password : undefined,
    });
    if (!passwords) return startSignOn("/");
    await startSession(email, password);
    openWorkspace(workspace_id);
  };
  return (
    <Form wide submit="Create workspace" present={EMPTY} onSubmit={({ values }) => setUp(values)}>
      <TextField
        name="workspace"
        label="Workspace name"
        required
        autoFocus
        placeholder="Your team or company"
      />
      <TextField name="name" label="Your name (optional)" autoComplete="name" />
      <TextField
        name="email"
        label="Email"
        hint={!passwords && "The address that your sign-on provider knows you by."}
        type="email"
        autoComplete="username"
        required
      />
      {passwords && <PasswordField isNew />}
    </Form>
  );
}
