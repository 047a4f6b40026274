"use client";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api } from "@/components/data/api";
import { openWorkspace, rememberWorkspace } from "@/components/shell/addresses";
import { Field, Input } from "@/components/ui/field";
import { Form, type FormValues } from "@/components/ui/form";
import { ErrorNotice } from "@/components/ui/notice";
import type { InvitationPreview } from "@/lib/access/accept-invitation";
import type { SignInMethods } from "@/lib/access/sign-in-methods";
import { MethodChoice } from "./method-choice";
import { Panel } from "./panel";
import { PasswordField } from "./password-field";
import { startSession, startSignOn } from "./session";
import { useLinkToken } from "./use-link-token";

export function Invitation({ methods }: { methods: SignInMethods }): ReactNode {
  const token = useLinkToken();
  const { data: preview, error } = useQuery({
    queryKey: ["invitation", token],
    queryFn: () => api.post<InvitationPreview>("/api/invitations/preview", { token }),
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
  const signOn = (): Promise<void> => {
    rememberWorkspace(preview.workspace_id);
    return startSignOn("/");
  };
  const { provider } = methods;
  const passwords = !provider || (methods.passwords && (preview.has_password || !preview.has_account));
  const byPassword = preview.has_account
    ? "Confirm with the password you already have."
    : "Choose a password to create your account.";
  const next = provider ? `Sign in as ${preview.email} to accept.` : byPassword;
  return (
    <Panel
      title={`Join ${preview.workspace_name}`}
      description={`You are invited with the ${preview.role} role. ${next}`}
    >
      <MethodChoice methods={{ provider, passwords }} onSignOn={signOn}>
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
      </MethodChoice>
    </Panel>
  );
}
