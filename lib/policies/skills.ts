import { z } from "zod";
import type { Caller } from "@/lib/access/caller";
import { audit } from "@/lib/audit/record";
import { db, type Skill } from "@/lib/db/client";
import { writeIn } from "@/lib/db/write";
import { showArgsSchema } from "@/lib/engine/rule-schema";
import { SKILL_MODES, type SkillMode } from "@/lib/engine/types";
import { difference } from "@/lib/json/difference";
import { found } from "@/lib/wire/error";
import { exactNameField, nameField, pathId } from "@/lib/wire/fields";
import { pageById, toPage, type Deleted, type Page, type PageQuery } from "@/lib/wire/page";

export type SkillView = { id: number; name: string; mode: SkillMode; show_args: string[] };

export function skillView({ id, name, mode, showArgsJson }: Skill): SkillView {
  return { id, name, mode: mode as SkillMode, show_args: JSON.parse(showArgsJson) as string[] };
}

export async function listSkills(workspaceId: number, query: PageQuery): Promise<Page<SkillView>> {
  return toPage(
    await db().skill.findMany(pageById({ workspaceId }, query)),
    query,
    (row) => row.id,
    skillView,
  );
}

export const skillSchema = z.strictObject({
  name: nameField.pipe(exactNameField),
  mode: z.enum(SKILL_MODES),
  show_args: showArgsSchema.optional(),
});

export function setSkill(
  { workspaceId, actor }: Caller,
  input: z.output<typeof skillSchema>,
): Promise<SkillView> {
  const { name, mode } = input;
  const where = { workspaceId_name: { workspaceId, name } };
  return writeIn(workspaceId, async (tx) => {
    const before = await tx.db.skill.findUnique({ where });
    const update = {
      mode,
      showArgsJson: input.show_args ? JSON.stringify(input.show_args) : (before?.showArgsJson ?? "[]"),
    };
    const after = skillView(
      await tx.db.skill.upsert({ where, update, create: { workspaceId, name, ...update } }),
    );
    const details = before ? difference(skillView(before), after) : { after };
    if (details) {
      audit(tx, actor, "firewall_skill_update", { type: "skill", id: after.id, name }, details);
      tx.notify("config");
    }
    return after;
  });
}

export function deleteSkill({ workspaceId, actor }: Caller, idText: string): Promise<Deleted> {
  const where = { workspaceId, id: pathId(idText, "skill") };
  return writeIn(workspaceId, async (tx) => {
    const before = skillView(found(await tx.db.skill.findFirst({ where }), "skill"));
    await tx.db.skill.delete({ where });
    audit(
      tx,
      actor,
      "firewall_skill_delete",
      { type: "skill", id: before.id, name: before.name },
      { before },
    );
    tx.notify("config");
    return { id: before.id, deleted: true };
  });
}
