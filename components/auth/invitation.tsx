"use client";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { workspaceAddress } from "@/components/data/addresses";
import { api, ApiError } from "@/components/data/api";
import { ErrorNotice } from "@/components/ui/notice";
import type { InvitationPreview } from "@/lib/features/access/accept-invitation";
import type { SignInMethods } from "@/lib/features/access/sign-in-methods";
import { JoinForm } from "./join-form";
import { MethodChoice } from "./method-choice";
import { Panel } from "./panel";
import { startSignOn } from "./session";
import { useLinkToken } from "./use-link-token";

function byPassword({ has_password, can_create_account }: InvitationPreview): string {
  if (!can_create_account) return "Confirm with the password you already have.";
  return has_password
    ? "Someone has made an account with this address before."
    : "Choose a password to create your account.";
}

export function Invitation({ methods }: { methods: SignInMethods }): ReactNode {
  const token = useLinkToken();
  const { data: preview, error } = useQuery({
    queryKey: ["invitation", token],
    queryFn: () => api.post<InvitationPreview>("/api/invitations/preview", { token }),
    enabled: Boolean(token),
    staleTime: "static",
  });
  if (error && !(error instanceof ApiError && [400, 404].includes(error.status))) {
    return (
      <Panel title="Your invitation could not be checked" description="Reload the page to try again.">
        <ErrorNotice error={error} />
      </Panel>
    );
  }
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

  const signOn = (): Promise<void> => startSignOn(workspaceAddress(preview.workspace_id));
  const { provider } = methods;
  const passwords = !provider || (methods.passwords && (preview.has_password || preview.can_create_account));
  const next = provider ? `Sign in as ${preview.email} to accept.` : byPassword(preview);
  return (
    <Panel
      title={`Join ${preview.workspace_name}`}
      description={`You are invited with the ${preview.role} role. ${next}`}
    >
      <MethodChoice methods={{ provider, passwords }} onSignOn={signOn}>
        <JoinForm {...{ token, preview }} />
      </MethodChoice>
    </Panel>
  );
}
