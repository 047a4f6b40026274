import { z } from "zod";
import type { Caller } from "@/lib/access/caller";
import { ruleSchema, type RuleDefinition } from "@/lib/engine/rule-schema";
import { config } from "@/lib/runtime/config";
import { invalid } from "@/lib/wire/error";
import { pageQuery, type Page } from "@/lib/wire/page";
import { applyOptions, editPolicy, type Applied } from "./apply";
import { byLabel, type Edit } from "./changes";
import { PRESETS } from "./presets/catalog";

type Preset = (typeof PRESETS)[number];

export type PresetView = Pick<Preset, "id" | "name" | "description"> & {
  amount: NonNullable<Preset["amount"]> | null;
  rules: RuleDefinition[];
};

const amountField = z.number().min(0).max(1e15);
export const presetsQuery = pageQuery.extend({ amount: z.coerce.number().pipe(amountField).optional() });
export const addPresetSchema = applyOptions.extend({
  preset: z.string().max(255),
  amount: amountField.optional(),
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

/** Adds a preset's rules after the policy's own. A rule with the same label is replaced where it stands. */
export function addPreset(
  caller: Caller,
  idText: string,
  input: z.output<typeof addPresetSchema>,
): Promise<Applied> {
  const preset = PRESETS.find(({ id }) => id === input.preset);
  if (!preset) throw invalid(`preset: use one of ${PRESETS.map(({ id }) => id).join(", ")}.`);
  return editPolicy(caller, idText, input, (rules) => {
    const existing = byLabel(rules);
    const edit: Required<Pick<Edit, "added" | "changed">> = { added: [], changed: [] };
    let priority = rules.at(-1)?.definition.priority ?? 190;
    for (const definition of rulesOf(preset, input.amount)) {
      const rule = existing.get(definition.label)?.shift();
      priority = Math.min(priority + (rule ? 0 : 10), 2 ** 31 - 1);
      if (rule)
        edit.changed.push({ rule, definition: { ...definition, priority: rule.definition.priority } });
      else edit.added.push({ ...definition, priority });
    }
    return edit;
  });
}
