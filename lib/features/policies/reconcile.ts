import { byLabel, type Edit } from "./changes";
import type { PolicyDocument } from "./document";
import type { StoredRule } from "./view";

/** The edit that makes the stored rules, given in run order, into a document's. A rule keeps its id where it can. */
export function reconcile(stored: StoredRule[], { rules, ...fields }: PolicyDocument): Edit {
  const edit = { fields, added: [], changed: [], removed: [] } as Required<
    Pick<Edit, "fields" | "added" | "changed" | "removed">
  >;
  const unmatched = byLabel(stored);
  const kept: StoredRule[] = [];
  // Ids break ties of priority, so a rule whose id would put it out of place is remade.
  const lastIdAt = new Map<number, number>();

  for (const definition of rules.toSorted((a, b) => a.priority - b.priority)) {
    const rule = unmatched.get(definition.label)?.shift();
    const staysInPlace = rule !== undefined && rule.id > (lastIdAt.get(definition.priority) ?? 0);
    lastIdAt.set(definition.priority, staysInPlace ? rule.id : Infinity);
    if (staysInPlace) edit.changed.push({ rule, definition });
    else edit.added.push(definition);
    if (rule && !staysInPlace) edit.removed.push(rule);
    if (rule) kept.push(rule);
  }
  edit.removed = edit.removed.concat([...unmatched.values()].flat());

  const keptRules = new Set(kept);
  const formerly = stored.filter((rule) => keptRules.has(rule));
  if (formerly.every((rule, index) => rule === kept[index])) return edit;
  const labels = (list: StoredRule[]): string[] => list.map((rule) => rule.definition.label);
  return { ...edit, reordered: { before: labels(formerly), after: labels(kept) } };
}
