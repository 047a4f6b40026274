import { z } from "zod";
import { unseal } from "@/lib/base/crypto/seal";
import { config } from "@/lib/base/runtime/config";
import { isoOrNull } from "@/lib/base/wire/time";
import { db, type Workspace } from "@/lib/db/client";
import { canSendToSlack } from "@/lib/features/outbox/enqueue";

const slackSettingsSchema = z.object({
  connected: z.boolean(),
  team: z.string(),
  channel: z.string(),
  show_args: z.boolean(),
});
export type SlackSettings = z.infer<typeof slackSettingsSchema>;

export const slackViewSchema = slackSettingsSchema
  .extend({
    request_url: z.string().describe("The address that the Slack app sends clicks to."),
    last_error: z.string().nullable(),
    last_error_at: z.iso.datetime().nullable(),
  })
  .meta({ id: "SlackSettings" });
export type SlackView = z.infer<typeof slackViewSchema>;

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
