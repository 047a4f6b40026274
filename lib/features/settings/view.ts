import { unseal } from "@/lib/base/crypto/seal";
import { db, type Workspace } from "@/lib/db/client";
import { workspaceCache } from "@/lib/db/workspace-cache";
import type { WebhookEvent } from "@/lib/features/outbox/webhook-events";

export type SettingsView = {
  approval_webhook_url: string;
  approval_webhook_secret_set: boolean;
  approval_webhook_events: WebhookEvent[];
  approval_callback_enabled: boolean;
  approval_timeout_seconds: number;
  approval_use_seconds: number;
  rejection_cooldown_seconds: number;
  shown_args_retention_days: number;
  event_retention_days: number;
};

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
