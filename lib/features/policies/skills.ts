import { z } from "zod";
import { difference } from "@/lib/base/json/difference";
import { ApiError, found, invalid } from "@/lib/base/wire/error";
import { expectedField, refuseChanged } from "@/lib/base/wire/expected";
import { exactNameField, nameField, pathId } from "@/lib/base/wire/fields";
import { pageById, toPage, type Deleted, type Page, type PageQuery } from "@/lib/base/wire/page";
import { db } from "@/lib/db/client";
import { showArgsSchema } from "@/lib/engine/rule-schema";
import { SKILL_MODES } from "@/lib/engine/types";
import type { Caller } from "@/lib/features/access/caller";
import { audit } from "@/lib/features/audit/record";
import { skillView, type SkillView } from "./view";
import { writeAs } from "./weakening/write-as";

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
  ...expectedField,
  only_new: z
    .boolean()
    .optional()
    .describe("Refuse a name that already has a mode (409), and one with a `*`, which is no pattern here."),
});

export function setSkill(caller: Caller, input: z.output<typeof skillSchema>): Promise<SkillView> {
  const { workspaceId, actor } = caller;
  const { name, mode } = input;
  if (input.only_new && name.includes("*"))
    throw invalid(
      "name: must be one skill's exact name, as * is no pattern here. To match several, write a rule with a skill pattern.",
    );
  const where = { workspaceId_name: { workspaceId, name } };
  return writeAs(caller, async (tx) => {
    const before = await tx.db.skill.findUnique({ where });
    if (before && input.only_new)
      throw new ApiError(
        409,
        "name_taken",
        `name: this skill is already set to ${before.mode}. Edit it instead.`,
      );
    refuseChanged(before ? skillView(before) : { name, mode: "allow", show_args: [] }, input.expected);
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

export function deleteSkill(caller: Caller, idText: string): Promise<Deleted> {
  const { workspaceId, actor } = caller;
  const where = { workspaceId, id: pathId(idText, "skill") };
  return writeAs(caller, async (tx) => {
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
