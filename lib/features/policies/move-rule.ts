import { z } from "zod";
import { ApiError } from "@/lib/base/wire/error";
import { idField, pathId } from "@/lib/base/wire/fields";
import type { Caller } from "@/lib/features/access/caller";
import { arrange, slotsOf } from "./arrange";
import { findPolicy, findRule, rulesInOrder } from "./find";
import { revise } from "./revise";
import { storedRule } from "./view";
import { writeAs } from "./weakening/write-as";

export const moveSchema = z.strictObject({
  before_rule_id: idField.nullable().describe("The rule to put it directly above, or null for the end."),
});

export const movedSchema = z
  .object({
    policy_id: z.int(),
    version: z.int().describe("The policy's."),
    position: z.int().describe("In the run order, from 1."),
  })
  .meta({ id: "MovedRule" });
export type Moved = z.infer<typeof movedSchema>;

/** The place is named by a neighbour, so that a move means the same whatever else has changed in the policy. */
export function moveRule(caller: Caller, idText: string, input: z.output<typeof moveSchema>): Promise<Moved> {
  return writeAs(caller, async (tx) => {
    const row = await findRule(tx.db, caller.workspaceId, pathId(idText, "rule"));
    const rule = storedRule(row);
    const before = await findPolicy(tx.db, caller.workspaceId, row.policyId);
    const rules = await rulesInOrder(tx.db, before);
    const from = rules.findIndex(({ id }) => id === rule.id);
    const others = rules.toSpliced(from, 1);
    const to =
      input.before_rule_id === null
        ? others.length
        : others.findIndex(({ id }) => id === input.before_rule_id);
    if (to < 0) {
      const message =
        "The rule that it was to go above is not among this policy's other rules. Choose a place again.";
      throw new ApiError(409, "stale_version", message);
    }
    if (to === from) return { policy_id: before.id, version: before.version, position: to + 1 };

    const { policy } = await revise(tx, caller, before, {
      ...arrange(
        slotsOf(others).toSpliced(to, 0, { stored: rule, definition: rule.definition, placed: true }),
      ),
      moved: { label: rule.definition.label, from: from + 1, to: to + 1 },
    });
    return { policy_id: policy.id, version: policy.version, position: to + 1 };
  });
}
