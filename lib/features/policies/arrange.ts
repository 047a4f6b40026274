import { z } from "zod";
import { compileRule } from "@/lib/engine/compile";
import { effectiveIndex } from "@/lib/engine/placement";
import type { RuleDefinition } from "@/lib/engine/rule-schema";
import type { Edit } from "./changes";
import type { StoredRule } from "./view";

export const positionField = z
  .union([z.literal("auto"), z.int32().min(1)], 'use a place in the list, from 1, or "auto"')
  .describe(
    'The place in the run order, from 1, or "auto" for where the rule takes effect. Sets `priority`.',
  );
export type Position = z.output<typeof positionField>;

/** A rule in a new order. One without `stored` is added; one that is not `placed` keeps its priority if it can. */
export interface Slot {
  definition: RuleDefinition;
  stored?: StoredRule;
  placed?: boolean;
}

const STEP = 10;
const FIRST = 100;
const INT32 = 2 ** 31;

export function slotsOf(rules: StoredRule[]): Slot[] {
  return rules.map((stored) => ({ stored, definition: stored.definition }));
}

/** Priorities that give this order and change few rules. Ties run by id, and a new rule has the highest. */
function prioritiesFor(slots: Slot[]): number[] {
  const priorities: number[] = [];
  for (const [index, { definition, stored, placed }] of slots.entries()) {
    const previous = priorities.at(-1);
    if (placed) {
      const next = slots.findIndex((slot, at) => at > index && !slot.placed);
      const limit = slots[next]?.definition.priority ?? Infinity;
      const count = next < 0 ? 1 : next - index;
      if (previous === undefined) priorities.push(Math.min(FIRST, limit - STEP * count));
      else
        priorities.push(previous + Math.max(1, Math.min(STEP, Math.floor((limit - previous) / (count + 1)))));
    } else {
      const winsTie = (stored?.id ?? Infinity) < (slots[index - 1]?.stored?.id ?? Infinity);
      priorities.push(
        Math.max(definition.priority, (previous ?? -INT32) + (previous !== undefined && winsTie ? 1 : 0)),
      );
    }
  }
  const fit = priorities.every((priority) => priority >= -INT32 && priority < INT32);
  return fit ? priorities : slots.map((_slot, index) => FIRST + STEP * index);
}

/** The edit that leaves a policy with these rules in this order. */
export function arrange(slots: Slot[]): Required<Pick<Edit, "added" | "addedAt" | "changed">> {
  const priorities = prioritiesFor(slots);
  const edit: ReturnType<typeof arrange> = { added: [], addedAt: [], changed: [] };
  for (const [index, slot] of slots.entries()) {
    const definition = { ...slot.definition, priority: priorities[index] ?? FIRST };
    if (slot.stored) edit.changed.push({ rule: slot.stored, definition });
    else {
      edit.added.push(definition);
      edit.addedAt.push(index + 1);
    }
  }
  return edit;
}

/** The edit that adds a rule to `rules`, given in run order. A position past the end is the end. */
export function insertRule(
  rules: StoredRule[],
  definition: RuleDefinition,
  position: Position,
): ReturnType<typeof arrange> {
  const index = position === "auto" ? effectiveIndex(rules.map(compileRule), definition) : position - 1;
  return arrange(slotsOf(rules).toSpliced(index, 0, { definition, placed: true }));
}
