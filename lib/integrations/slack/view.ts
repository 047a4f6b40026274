import { unseal } from "@/lib/base/crypto/seal";
import { config } from "@/lib/base/runtime/config";
import { isoOrNull } from "@/lib/base/wire/time";
import { db, type Workspace } from "@/lib/db/client";
import { canSendToSlack } from "@/lib/features/outbox/enqueue";

export type SlackSettings = { connected: boolean; team: string; channel: string; show_args: boolean };
export type SlackView = SlackSettings & {
  request_url: string;
  last_error: string | null;
  last_error_at: string | null;
};

export function slackSettings(workspace: Workspace): SlackSettings {
  return {
    connected: canSendToSlack(workspace),
    team: workspace.slackTeamName,
    channel: workspace.slackChannel,
    show_args: workspace.slackShowArgs,
  };
}

export function slackView(workspace: Workspace): SlackView {
  return {
    ...slackSettings(workspace),
    request_url: `${config().url}/api/v1/slack/actions`,
    last_error: workspace.slackError,
    last_error_at: isoOrNull(workspace.slackErrorAt),
  };
}

export async function readSlack(id: number): Promise<SlackView> {
  return slackView(await db().workspace.findUniqueOrThrow({ where: { id } }));
}

export function slackSecretOwner(kind: "bot token" | "signing secret", workspaceId: number): string {
  return `Slack ${kind} of workspace ${workspaceId}`;
}

export interface SlackApp {
  workspaceId: number;
  teamId: string;
  token: string;
  signingSecret: string;
}

export function slackApp({
  id,
  slackTeamId,
  slackTokenSealed,
  slackSecretSealed,
}: Workspace): SlackApp | null {
  if (!slackTokenSealed || !slackSecretSealed) return null;
  return {
    workspaceId: id,
    teamId: slackTeamId,
    token: unseal(slackTokenSealed, slackSecretOwner("bot token", id)),
    signingSecret: unseal(slackSecretSealed, slackSecretOwner("signing secret", id)),
  };
}
