import { z } from "zod";
import { unseal } from "@/lib/base/crypto/seal";
import { db, type Db, type Workspace } from "@/lib/db/client";
import { workspaceCache } from "@/lib/db/workspace-cache";
import type { ChannelRow } from "@/lib/features/outbox/channel";
import { PENDING_EVENT, WEBHOOK_EVENTS, type WebhookEvent } from "@/lib/features/outbox/webhook-events";

export const settingsViewSchema = z
  .object({
    approval_webhook_url: z.string(),
    approval_webhook_secret_set: z.boolean(),
    approval_webhook_events: z.array(z.enum(WEBHOOK_EVENTS)),
    approval_callback_enabled: z.boolean(),
    approval_timeout_seconds: z.int(),
    approval_use_seconds: z.int(),
    rejection_cooldown_seconds: z.int(),
    shown_args_retention_days: z.int(),
    event_retention_days: z.int(),
  })
  .meta({ id: "Settings" });
export type SettingsView = z.infer<typeof settingsViewSchema>;

export function settingsView(workspace: Workspace, webhook: ChannelRow | null): SettingsView {
  return {
    approval_webhook_url: webhook?.address ?? "",
    approval_webhook_secret_set: Boolean(webhook?.secretSealed),
    approval_webhook_events: (webhook?.events ?? PENDING_EVENT).split(",").filter(Boolean) as WebhookEvent[],
    approval_callback_enabled: workspace.callbackEnabled,
    approval_timeout_seconds: workspace.timeoutSeconds,
    approval_use_seconds: workspace.useSeconds,
    rejection_cooldown_seconds: workspace.cooldownSeconds,
    event_retention_days: workspace.eventRetentionDays,
    shown_args_retention_days: workspace.shownArgsRetentionDays,
  };
}

async function loadSettings(from: Db, id: number): Promise<SettingsView> {
  const { channels, ...workspace } = await from.workspace.findUniqueOrThrow({
    where: { id },
    include: { channels: { where: { kind: "webhook" } } },
  });
  return settingsView(workspace, channels[0] ?? null);
}

export function readSettings(id: number): Promise<SettingsView> {
  return loadSettings(db(), id);
}

export const settingsOf = workspaceCache(loadSettings);

export function webhookSecretOwner(workspaceId: number): string {
  return `webhook secret of workspace ${workspaceId}`;
}

export function webhookSecret(webhook: ChannelRow | null): string | null {
  return webhook?.secretSealed ? unseal(webhook.secretSealed, webhookSecretOwner(webhook.workspaceId)) : null;
}
