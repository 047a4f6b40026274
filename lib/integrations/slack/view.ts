import { z } from "zod";
import { unseal } from "@/lib/base/crypto/seal";
import { config } from "@/lib/base/runtime/config";
import { isoOrNull } from "@/lib/base/wire/time";
import { db } from "@/lib/db/client";
import { findChannel, type ChannelRow } from "@/lib/features/outbox/channel";

export const SLACK_DISCONNECTED = "Slack was disconnected";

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

/** What the channel's `optionsJson` holds. */
export type SlackOptions = Pick<SlackSettings, "team" | "show_args">;

export function slackSettings(row: ChannelRow | null): SlackSettings {
  const { team = "", show_args = false } = JSON.parse(row?.optionsJson ?? "{}") as Partial<SlackOptions>;
  return { connected: row?.active ?? false, team, channel: row?.address ?? "", show_args };
}

export function slackView(row: ChannelRow | null): SlackView {
  return {
    ...slackSettings(row),
    request_url: `${config().url}/api/v1/slack/actions`,
    last_error: row?.error ?? null,
    last_error_at: isoOrNull(row?.errorAt ?? null),
  };
}

export async function readSlack(workspaceId: number): Promise<SlackView> {
  return slackView(await findChannel(db(), workspaceId, "slack"));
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

export function slackApp(row: ChannelRow | null): SlackApp | null {
  if (!row?.tokenSealed || !row.secretSealed) return null;
  const { workspaceId } = row;
  return {
    workspaceId,
    teamId: row.account,
    token: unseal(row.tokenSealed, slackSecretOwner("bot token", workspaceId)),
    signingSecret: unseal(row.secretSealed, slackSecretOwner("signing secret", workspaceId)),
  };
}
