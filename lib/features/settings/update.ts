import { z } from "zod";
import { seal } from "@/lib/base/crypto/seal";
import { difference } from "@/lib/base/json/difference";
import type { JsonObject } from "@/lib/base/json/value";
import { expectedField, refuseChanged } from "@/lib/base/wire/expected";
import { readOnly, secondsField } from "@/lib/base/wire/fields";
import { urlField } from "@/lib/base/wire/url";
import type { Tx } from "@/lib/db/write";
import type { Caller } from "@/lib/features/access/caller";
import { audit } from "@/lib/features/audit/record";
import { findChannel, NO_ERROR, saveChannel, type ChannelRow } from "@/lib/features/outbox/channel";
import { PENDING_EVENT, WEBHOOK_EVENTS } from "@/lib/features/outbox/webhook-events";
import { writeAs } from "@/lib/features/policies/weakening/write-as";
import { settingsView, webhookSecretOwner, type SettingsView } from "./view";

export const settingsSchema = z
  .strictObject({
    approval_webhook_url: urlField(["https:"], { orEmpty: true }),
    approval_webhook_secret: z
      .string()
      .max(255)
      .refine(
        (secret) => secret === "" || secret.length >= 16,
        'must have 16 to 255 characters, or be "" to clear it',
      )
      // Trimming would be a guess: the receiver may sign with the spaces or without.
      .refine((secret) => secret === secret.trim(), "must not begin or end with a space or line break")
      .meta({ writeOnly: true }),
    approval_webhook_events: z.array(z.enum(WEBHOOK_EVENTS)),
    approval_callback_enabled: z.boolean(),
    approval_timeout_seconds: secondsField,
    approval_use_seconds: secondsField,
    rejection_cooldown_seconds: z
      .int()
      .min(0)
      .max(30 * 86_400),
    shown_args_retention_days: z.int().min(0).max(365),
    event_retention_days: z.int().min(0).max(3650),
    ...readOnly("approval_webhook_secret_set"),
    ...expectedField,
  })
  .partial();

type SettingsInput = z.output<typeof settingsSchema>;

/** The secret also signs callbacks, so it is kept while there is no address. */
function saveWebhook(tx: Tx, stored: ChannelRow | null, input: SettingsInput): Promise<ChannelRow> {
  const { approval_webhook_secret: secret, approval_webhook_events: chosen } = input;
  const address = input.approval_webhook_url ?? stored?.address ?? "";
  const sealed = secret && seal(secret, webhookSecretOwner(tx.workspace.id));
  const secretSealed = (sealed ?? stored?.secretSealed) || null;
  const events = chosen ? [...new Set(chosen)].join() : (stored?.events ?? PENDING_EVENT);
  const active = address !== "" && secretSealed !== null;
  const isAnother = address !== stored?.address || secret !== undefined;
  return saveChannel(tx, "webhook", { address, secretSealed, events, active, ...(isAnother && NO_ERROR) });
}

export function updateSettings(caller: Caller, input: SettingsInput): Promise<SettingsView> {
  const id = caller.workspaceId;
  const secret = input.approval_webhook_secret;
  const data = {
    callbackEnabled: input.approval_callback_enabled,
    timeoutSeconds: input.approval_timeout_seconds,
    useSeconds: input.approval_use_seconds,
    cooldownSeconds: input.rejection_cooldown_seconds,
    eventRetentionDays: input.event_retention_days,
    shownArgsRetentionDays: input.shown_args_retention_days,
  };
  return writeAs(caller, async (tx) => {
    const webhook = await findChannel(tx.db, id, "webhook");
    const before = settingsView(tx.workspace, webhook);
    refuseChanged(before, input.expected);
    const after = settingsView(
      await tx.db.workspace.update({ where: { id }, data }),
      await saveWebhook(tx, webhook, input),
    );
    const replaced: JsonObject =
      secret && before.approval_webhook_secret_set ? { approval_webhook_secret: "replaced" } : {};
    const details = difference(before, { ...after, ...replaced });
    if (details) {
      audit(
        tx,
        caller.actor,
        "firewall_settings_update",
        { type: "settings", id, name: tx.workspace.name },
        details,
      );
      tx.notify("config");
    }
    return after;
  });
}
