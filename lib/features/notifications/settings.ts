import { z } from "zod";
import { difference } from "@/lib/base/json/difference";
import { found } from "@/lib/base/wire/error";
import { expectedField, refuseChanged } from "@/lib/base/wire/expected";
import { readOnly } from "@/lib/base/wire/fields";
import { isoOrNull } from "@/lib/base/wire/time";
import { db, now, type Db, type Member, type Workspace } from "@/lib/db/client";
import { writeIn, type Tx } from "@/lib/db/write";
import type { Caller } from "@/lib/features/access/caller";
import { audit } from "@/lib/features/audit/record";
import { isSetUp } from "@/lib/features/outbox/channel";
import { PERSONAL_KINDS } from "@/lib/features/outbox/kinds";
import { mutedKinds, quietHoursOf } from "./choices";
import { quietHoursSchema, quietUntil } from "./quiet-hours";

export const personalKindField = z.enum(PERSONAL_KINDS);

export const notificationsViewSchema = z
  .object({
    channels: z.array(personalKindField).describe("Those by which the member wants to hear of holds."),
    quiet_hours: z.object({ from: z.string(), until: z.string(), time_zone: z.string() }).nullable(),
    channels_set_up: z.array(personalKindField),
    quiet_until: z.iso.datetime().nullable().describe("Set during quiet hours."),
  })
  .meta({ id: "NotificationSettings" });
export type NotificationsView = z.infer<typeof notificationsViewSchema>;
type Choices = Pick<NotificationsView, "channels" | "quiet_hours">;

export const notificationsSchema = z
  .strictObject({
    channels: z.array(personalKindField).max(20),
    quiet_hours: quietHoursSchema.nullable(),
    ...readOnly("channels_set_up", "quiet_until"),
    ...expectedField,
  })
  .partial();

function choicesOf(member: Member): Choices {
  const channels = PERSONAL_KINDS.filter((kind) => !mutedKinds(member).includes(kind));
  return { channels, quiet_hours: quietHoursOf(member) };
}

function view(member: Member, workspace: Workspace, time: Date): NotificationsView {
  return {
    ...choicesOf(member),
    channels_set_up: PERSONAL_KINDS.filter((kind) => isSetUp(workspace, kind)),
    quiet_until: isoOrNull(quietUntil(quietHoursOf(member), time)),
  };
}

async function loadMember(from: Db, { id }: Caller): Promise<Member & { workspace: Workspace }> {
  return found(await from.member.findUnique({ where: { id }, include: { workspace: true } }), "member");
}

export async function readNotifications(caller: Caller): Promise<NotificationsView> {
  const member = await loadMember(db(), caller);
  return view(member, member.workspace, now());
}

/** What waited for the end of the old quiet hours is looked at again under the new ones. */
async function releaseWaiting(tx: Tx, before: Member): Promise<void> {
  const nextAttemptAt = quietUntil(quietHoursOf(before), tx.now);
  if (!nextAttemptAt) return;
  const { workspaceId, id: memberId } = before;
  await tx.db.outboxMessage.updateMany({
    where: { workspaceId, destination: { in: PERSONAL_KINDS }, nextAttemptAt, memberId },
    data: { nextAttemptAt: tx.now },
  });
}

export function updateNotifications(
  caller: Caller,
  { channels, quiet_hours: hours, expected }: z.output<typeof notificationsSchema>,
): Promise<NotificationsView> {
  // Those that are off are stored, so that a kind which is added later starts as on.
  const data = {
    mutedChannels: channels && PERSONAL_KINDS.filter((kind) => !channels.includes(kind)).join(),
    quietHoursJson: hours && JSON.stringify(hours),
  };
  return writeIn(caller.workspaceId, async (tx) => {
    const before = await loadMember(tx.db, caller);
    refuseChanged(choicesOf(before), expected);
    const after = await tx.db.member.update({ where: { id: caller.id }, data });
    const details = difference(choicesOf(before), choicesOf(after));
    if (details) {
      const target = { type: "member", id: caller.id, name: caller.email };
      audit(tx, caller.actor, "member_notifications_update", target, details);
      await releaseWaiting(tx, before);
      tx.notify("deliveries");
    }
    return view(after, tx.workspace, tx.now);
  });
}
