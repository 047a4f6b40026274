import { z } from "zod";
import type { Caller } from "@/lib/access/caller";
import { writeAs } from "@/lib/access/write-as";
import { audit } from "@/lib/audit/record";
import { seal } from "@/lib/crypto/seal";
import { difference } from "@/lib/json/difference";
import type { JsonObject } from "@/lib/json/value";
import { WEBHOOK_EVENTS } from "@/lib/outbox/webhook-events";
import { expectedField, refuseChanged } from "@/lib/wire/expected";
import { readOnly, secondsField } from "@/lib/wire/fields";
import { urlField } from "@/lib/wire/url";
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

export function updateSettings(
  caller: Caller,
  input: z.output<typeof settingsSchema>,
): Promise<SettingsView> {
  const id = caller.workspaceId;
  const secret = input.approval_webhook_secret;
  const data = {
    webhookUrl: input.approval_webhook_url,
    webhookSecretSealed: secret === "" ? null : secret && seal(secret, webhookSecretOwner(id)),
    webhookEvents: input.approval_webhook_events && [...new Set(input.approval_webhook_events)].join(),
    callbackEnabled: input.approval_callback_enabled,
    timeoutSeconds: input.approval_timeout_seconds,
    useSeconds: input.approval_use_seconds,
    cooldownSeconds: input.rejection_cooldown_seconds,
    eventRetentionDays: input.event_retention_days,
    shownArgsRetentionDays: input.shown_args_retention_days,
  };
  return writeAs(caller, async (tx) => {
    const before = settingsView(tx.workspace);
    refuseChanged(before, input.expected);
    const after = settingsView(await tx.db.workspace.update({ where: { id }, data }));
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
