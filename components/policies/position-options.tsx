import type { ReactNode } from "react";
import { ruleName } from "@/components/ui/api-wording";
import type { ListedRule } from "./rule-summary";

/** A rule's place, by the rule that it is directly above. */
export function describePlace(below: ListedRule | undefined): string {
  return below ? `above “${ruleName(below.label)}”` : "last";
}

/** Every place among the `others`. A value is the id of the rule below, or `last`. */
export function PositionOptions({ others }: { others: ListedRule[] }): ReactNode {
  return [...others, undefined].map((below, index) => (
    <option key={below?.id ?? "last"} value={below?.id ?? "last"}>
      {index + 1}: {describePlace(below)}
    </option>
  ));
}

/** The index that an option's value stands for; -1 if its rule is gone. */
export function indexOfPlace(others: ListedRule[], place: string): number {
  return place === "last" ? others.length : others.findIndex(({ id }) => String(id) === place);
}
