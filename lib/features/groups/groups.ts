import { z } from "zod";
import { canonicalJson } from "@/lib/base/json/write";
import { ApiError, found, invalid } from "@/lib/base/wire/error";
import { expectedField, refuseChanged } from "@/lib/base/wire/expected";
import { emailField, pathId, readOnly } from "@/lib/base/wire/fields";
import { pageById, toPage, type Deleted, type Page, type PageQuery } from "@/lib/base/wire/page";
import { slackChannelField } from "@/lib/base/wire/slack-channel";
import { db, type Db, type Prisma } from "@/lib/db/client";
import { writeIn, type Tx } from "@/lib/db/write";
import { groupNameSchema } from "@/lib/engine/group-schema";
import type { Caller } from "@/lib/features/access/caller";
import { audit } from "@/lib/features/audit/record";
import type { Target } from "@/lib/features/audit/view";
import { writeAs } from "@/lib/features/policies/weakening/write-as";
import { refuseInUse } from "./in-use";
import { MAX_GROUP_MEMBERS, MAX_GROUPS, type GroupView } from "./view";

export const newGroupSchema = z.strictObject({
  name: groupNameSchema.describe("Kept in lower case."),
  members: z.array(emailField).max(MAX_GROUP_MEMBERS).optional().describe("Members' emails: the whole list."),
  slack_channel: z
    .preprocess(
      (text) => (typeof text === "string" && !text.trim() ? null : text),
      slackChannelField.nullable(),
    )
    .optional()
    .describe("A channel's name, its ID or a link to it. Null for none."),
  ...readOnly("id"),
});
export const groupChangeSchema = newGroupSchema.partial().extend(expectedField);

const withEmails = { members: { select: { member: { select: { user: { select: { email: true } } } } } } };

function groupView({
  id,
  name,
  members,
  slackChannel,
}: Prisma.GroupGetPayload<{ include: typeof withEmails }>): GroupView {
  return {
    id,
    name,
    members: members.map(({ member }) => member.user.email).sort(),
    slack_channel: slackChannel,
  };
}

const targetOf = ({ id, name }: GroupView): Target => ({ type: "group", id, name });
const fieldsOf = ({ id, ...fields }: GroupView): Omit<GroupView, "id"> => fields;

export async function listGroups(workspaceId: number, query: PageQuery): Promise<Page<GroupView>> {
  const rows = await db().group.findMany({ ...pageById({ workspaceId }, query), include: withEmails });
  return toPage(rows, query, (row) => row.id, groupView);
}

export async function readGroup(workspaceId: number, idText: string, from: Db = db()): Promise<GroupView> {
  const where = { workspaceId, id: pathId(idText, "group") };
  return groupView(found(await from.group.findFirst({ where, include: withEmails }), "group"));
}

async function refuseTakenName({ db, workspace }: Tx, name: string): Promise<void> {
  if ((await db.group.count({ where: { workspaceId: workspace.id, name } })) > 0)
    throw new ApiError(409, "name_taken", `A group named ${name} exists already. Choose another name.`);
}

async function setMembers({ db, workspace }: Tx, groupId: number, emails: string[]): Promise<void> {
  const members = await db.member.findMany({
    where: { workspaceId: workspace.id, user: { email: { in: emails } } },
    select: { id: true, user: { select: { email: true } } },
  });
  const known = new Set(members.map(({ user }) => user.email));
  const stranger = emails.find((email) => !known.has(email));
  if (stranger)
    throw invalid(`members: ${stranger} is not a member. Invite them, and add them once they have joined.`);
  await db.groupMember.deleteMany({ where: { groupId } });
  await db.groupMember.createMany({ data: members.map(({ id }) => ({ groupId, memberId: id })) });
}

function announce(tx: Tx): void {
  tx.notify("config");
  // Who may see and decide the pending holds has changed too.
  tx.notify("approvals");
}

export function createGroup(
  caller: Caller,
  { name, members = [], slack_channel: slackChannel }: z.output<typeof newGroupSchema>,
): Promise<GroupView> {
  const { workspaceId } = caller;
  return writeAs(caller, async (tx) => {
    await refuseTakenName(tx, name);
    if ((await tx.db.group.count({ where: { workspaceId } })) >= MAX_GROUPS)
      throw invalid(`A workspace can have ${MAX_GROUPS} groups. Delete one first.`);
    const { id } = await tx.db.group.create({ data: { workspaceId, name, slackChannel } });
    await setMembers(tx, id, members);
    const group = await readGroup(workspaceId, String(id), tx.db);
    audit(tx, caller.actor, "group_create", targetOf(group), { after: fieldsOf(group) });
    announce(tx);
    return group;
  });
}

export function updateGroup(
  caller: Caller,
  idText: string,
  { name, members, slack_channel: slackChannel, expected }: z.output<typeof groupChangeSchema>,
): Promise<GroupView> {
  return writeAs(caller, async (tx) => {
    const before = await readGroup(caller.workspaceId, idText, tx.db);
    refuseChanged(before, expected);
    if (name !== undefined && name !== before.name) {
      await refuseTakenName(tx, name);
      await refuseInUse(tx, before.name, "renamed");
    }
    await tx.db.group.update({ where: { id: before.id }, data: { name, slackChannel } });
    if (members) await setMembers(tx, before.id, members);
    const after = await readGroup(caller.workspaceId, idText, tx.db);
    if (canonicalJson(after) === canonicalJson(before)) return after;
    audit(tx, caller.actor, "group_update", targetOf(after), {
      before: fieldsOf(before),
      after: fieldsOf(after),
    });
    announce(tx);
    return after;
  });
}

export function deleteGroup(caller: Caller, idText: string): Promise<Deleted> {
  return writeIn(caller.workspaceId, async (tx) => {
    const group = await readGroup(caller.workspaceId, idText, tx.db);
    await refuseInUse(tx, group.name, "deleted");
    await tx.db.group.delete({ where: { id: group.id } });
    audit(tx, caller.actor, "group_delete", targetOf(group), { before: fieldsOf(group) });
    announce(tx);
    return { id: group.id, deleted: true };
  });
}
