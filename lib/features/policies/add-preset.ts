import { z } from "zod";
import { config } from "@/lib/base/runtime/config";
import { invalid } from "@/lib/base/wire/error";
import { pageQuery, type Page } from "@/lib/base/wire/page";
import { compileRule } from "@/lib/engine/compile";
import { effectiveIndex } from "@/lib/engine/placement";
import { ruleDefinitionSchema, ruleSchema, type RuleDefinition } from "@/lib/engine/rule-schema";
import type { Caller } from "@/lib/features/access/caller";
import { applyOptions, editPolicy, type Applied } from "./apply";
import { arrange, type Slot } from "./arrange";
import { byLabel, type Edit } from "./changes";
import { PRESETS } from "./presets/catalog";
import type { StoredRule } from "./view";

type Preset = (typeof PRESETS)[number];

export const presetViewSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    description: z.string(),
    amount: z
      .object({ label: z.string(), default: z.number() })
      .nullable()
      .describe("The number that the preset asks for, if any."),
    rules: z.array(ruleDefinitionSchema),
  })
  .meta({ id: "Preset" });
export type PresetView = z.infer<typeof presetViewSchema>;

const amountField = z.number().min(0).max(1e15);
export const presetsQuery = pageQuery.extend({ amount: z.coerce.number().pipe(amountField).optional() });
export const addPresetSchema = applyOptions.extend({
  preset: z.string().max(255),
  amount: amountField.optional(),
  position: z
    .literal("auto")
    .optional()
    .describe("Puts each new rule where it takes effect, instead of last."),
});

function rulesOf(preset: Preset, amount: number | undefined): RuleDefinition[] {
  return preset.rules({ amount, dataDir: config().dataDir }).map((rule) => ruleSchema.parse(rule));
}

export function listPresets(amount: number | undefined): Page<PresetView> {
  const data = PRESETS.map((preset) => {
    const { id, name, description } = preset;
    return { id, name, description, amount: preset.amount ?? null, rules: rulesOf(preset, amount) };
  });
  return { data, next_cursor: null };
}

type Appending = Required<Pick<Edit, "added" | "changed">>;

/** A preset is never an exception, so its holds stay below the policy's stricter rules, and below its own denials. */
function placeWhereEffective(rules: StoredRule[], { added, changed }: Appending): Edit {
  const compiled = rules.map(compileRule);
  const wanted = added.map((definition) => effectiveIndex(compiled, definition, { mayBeException: false }));
  const indexes = wanted.map((index, at) =>
    added[at]?.verdict === "deny" ? Math.min(...wanted.slice(at)) : index,
  );
  const addedAt = (index: number): Slot[] =>
    added.filter((_rule, at) => indexes[at] === index).map((definition) => ({ definition, placed: true }));
  const replacements = new Map(changed.map(({ rule, definition }) => [rule, definition]));
  return arrange([
    ...rules.flatMap((stored, index) => [
      ...addedAt(index),
      { stored, definition: replacements.get(stored) ?? stored.definition },
    ]),
    ...addedAt(rules.length),
  ]);
}

/** Adds a preset's rules, by default after the policy's own. A rule with the same label is replaced where it stands. */
export function addPreset(
  caller: Caller,
  idText: string,
  input: z.output<typeof addPresetSchema>,
): Promise<Applied> {
  const preset = PRESETS.find(({ id }) => id === input.preset);
  if (!preset) throw invalid(`preset: use one of ${PRESETS.map(({ id }) => id).join(", ")}.`);
  return editPolicy(caller, idText, input, (rules) => {
    const existing = byLabel(rules);
    const edit: Appending = { added: [], changed: [] };
    let priority = rules.at(-1)?.definition.priority ?? 190;
    for (const definition of rulesOf(preset, input.amount)) {
      const rule = existing.get(definition.label)?.shift();
      priority = Math.min(priority + (rule ? 0 : 10), 2 ** 31 - 1);
      if (rule)
        edit.changed.push({ rule, definition: { ...definition, priority: rule.definition.priority } });
      else edit.added.push({ ...definition, priority });
    }
    return input.position ? placeWhereEffective(rules, edit) : edit;
  });
}
