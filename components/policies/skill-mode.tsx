import type { ReactNode } from "react";
import { SelectField } from "@/components/form/fields";
import { Badge, type Tone } from "@/components/ui/badge";
import type { SkillMode } from "@/lib/engine/types";

export const MODES: Record<SkillMode, { name: string; tone: Tone; effect: string }> = {
  quarantine: { name: "Quarantine", tone: "warn", effect: "holds every call that is not denied" },
  block: { name: "Block", tone: "bad", effect: "denies every call" },
  allow: { name: "Allow", tone: "good", effect: "leaves calls to the rules" },
};

export function ModeBadge({ mode }: { mode: SkillMode }): ReactNode {
  return <Badge tone={MODES[mode].tone}>{MODES[mode].name}</Badge>;
}

const CHOICES = Object.entries(MODES).map(([value, { name, effect }]) => ({
  value,
  label: `${name}: ${effect}`,
}));

export function ModeField(): ReactNode {
  return <SelectField name="mode" label="Mode" choices={CHOICES} />;
}
