"use client";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api } from "@/components/data/api";
import { openWorkspace } from "@/components/shell/addresses";
import { Field, Input } from "@/components/ui/field";
import { Form, type FormValues } from "@/components/ui/form";
import { ErrorNotice } from "@/components/ui/notice";
import { Panel } from "./panel";
import { PasswordField } from "./password-field";
import { startSession } from "./session";
import { useLinkToken } from "./use-link-token";

interface Preview {
  workspace_name: string;
  email: string;
  role: string;
  has_account: boolean;
}

export function Invitation(): ReactNode {
  const token = useLinkToken();
  const { data: preview, error } = useQuery({
    queryKey: ["invitation", token],
    queryFn: () => api.post<Preview>("/api/invitations/preview", { token }),
    enabled: Boolean(token),
    staleTime: "static",
  });
  if (error || token === "") {
    return (
      <Panel
        title="This invitation cannot be used"
        description="Ask an admin of the workspace for a new link."
      >
        <ErrorNotice error={error} />
      </Panel>
    );
  }
  if (!preview) return <Panel title="Checking your invitation…" />;

  const accept = async ({ text, raw }: FormValues): Promise<void> => {
    const body = { token, name: text("name") || undefined, password: raw("password") };
    const { workspace_id } = await api.post<{ workspace_id: number }>("/api/invitations/accept", body);
    await startSession(preview.email, body.password);
    openWorkspace(workspace_id);
  };
  const next = preview.has_account
    ? "Confirm with the password you already have."
    : "Choose a password to create your account.";
  return (
    <Panel
      title={`Join ${preview.workspace_name}`}
      description={`You are invited with the ${preview.role} role. ${next}`}
    >
      <Form wide submit="Join workspace" onSubmit={accept}>
        <Field label="Email">
          <Input readOnly value={preview.email} autoComplete="username" />
        </Field>
        {!preview.has_account && (
          <Field label="Your name (optional)">
            <Input name="name" autoComplete="name" />
          </Field>
        )}
        <PasswordField isNew={!preview.has_account} />
      </Form>
    </Panel>
  );
}
