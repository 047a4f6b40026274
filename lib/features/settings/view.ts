import { z } from "zod";
import { unseal } from "@/lib/base/crypto/seal";
import { db, type Workspace } from "@/lib/db/client";
import { workspaceCache } from "@/lib/db/workspace-cache";
import { WEBHOOK_EVENTS, type WebhookEvent } from "@/lib/features/outbox/webhook-events";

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

export function settingsView(workspace: Workspace): SettingsView {
  return {
    approval_webhook_url: workspace.webhookUrl,
    approval_webhook_secret_set: workspace.webhookSecretSealed !== null,
    approval_webhook_events: workspace.webhookEvents.split(",").filter(Boolean) as WebhookEvent[],
    approval_callback_enabled: workspace.callbackEnabled,
    approval_timeout_seconds: workspace.timeoutSeconds,
    approval_use_seconds: workspace.useSeconds,
    rejection_cooldown_seconds: workspace.cooldownSeconds,
    event_retention_days: workspace.eventRetentionDays,
    shown_args_retention_days: workspace.shownArgsRetentionDays,
  };
}

export async function readSettings(id: number): Promise<SettingsView> {
  return settingsView(await db().workspace.findUniqueOrThrow({ where: { id } }));
}

export const settingsOf = workspaceCache(async (from, id) =>
  settingsView(await from.workspace.findUniqueOrThrow({ where: { id } })),
);

export function webhookSecretOwner(workspaceId: number): string {
  return `webhook secret of workspace ${workspaceId}`;
}

export function webhookSecret({ id, webhookSecretSealed }: Workspace): string | null {
  return webhookSecretSealed && unseal(webhookSecretSealed, webhookSecretOwner(id));
}
