import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import { Field, Select } from "@/components/ui/field";
import type { SkillMode } from "@/lib/engine/types";

export const MODES: Record<SkillMode, { name: string; tone: Tone; effect: string }> = {
  quarantine: { name: "Quarantine", tone: "warn", effect: "holds every call that is not denied" },
  block: { name: "Block", tone: "bad", effect: "denies every call" },
  allow: { name: "Allow", tone: "good", effect: "leaves calls to the rules" },
};

export function ModeBadge({ mode }: { mode: SkillMode }): ReactNode {
  return <Badge tone={MODES[mode].tone}>{MODES[mode].name}</Badge>;
}

export function ModeField({ mode: current }: { mode?: SkillMode }): ReactNode {
  return (
    <Field label="Mode">
      <Select name="mode" defaultValue={current}>
        {Object.entries(MODES).map(([mode, { name, effect }]) => (
          <option key={mode} value={mode}>
            {name}: {effect}
          </option>
        ))}
      </Select>
    </Field>
  );
}
