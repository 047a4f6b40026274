import type { ReactNode } from "react";
import { useField } from "@/components/form/context";
import { AgentText } from "@/components/ui/agent-text";
import { ruleName } from "@/components/ui/api-wording";
import { Field, Select } from "@/components/ui/field";
import { hides, overlap, reachOf } from "@/lib/engine/reach";
import type { NumberedRule } from "@/lib/engine/rule-order";
import type { RuleDefinition } from "@/lib/engine/rule-schema";
import { describePlace, indexOfPlace, PositionOptions } from "../position-options";
import type { ListedRule } from "../rule-summary";

function naming(labels: string[]): string {
  const [first = "", ...rest] = labels;
  return `“${ruleName(first)}”${rest.length > 0 ? ` and ${rest.length} more` : ""}`;
}

/** What the place means for the rules that concern the same calls. */
function consequences(rule: RuleDefinition, rules: NumberedRule[], index: number): string {
  const added = reachOf({ id: 0, definition: rule });
  const meeting = (part: NumberedRule[]): NumberedRule[] =>
    part.filter((other) => other.definition.enabled && overlap(added, other));
  const above = meeting(rules.slice(0, index))
    .filter(({ definition }) => definition.verdict !== "cap_cost")
    .map(({ definition }) => definition.label);
  const hidden = meeting(rules.slice(index))
    .filter((other) => hides(added, reachOf(other)))
    .map(({ definition }) => definition.label);
  return [
    above.length > 0
      ? `Above it, ${naming(above)} may decide its calls first.`
      : "No rule above it decides its calls.",
    hidden.length > 0 ? `${naming(hidden)} would never fire below it.` : "",
  ].join(" ");
}

interface PlaceProps {
  rule: RuleDefinition | undefined;
  rules: ListedRule[];
  compiled: NumberedRule[];
  /** Where the rule would take effect, and where it is to go. */
  effective: number;
  index: number;
}

export function PlaceField({ rule, rules, compiled, effective, index }: PlaceProps): ReactNode {
  const { value, set } = useField<string>("place");
  return (
    <Field label="Position" hint={rule && <AgentText text={consequences(rule, compiled, index)} />}>
      <Select
        value={indexOfPlace(rules, value) < 0 ? "auto" : value}
        onChange={({ target }) => set(target.value)}
      >
        <option value="auto">
          Where it takes effect{rule && ` (${effective + 1}: ${describePlace(rules[effective])})`}
        </option>
        <PositionOptions others={rules} />
      </Select>
    </Field>
  );
}
