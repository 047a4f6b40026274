import clsx from "clsx";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import { useResource } from "@/components/data/use-resource";
import type { Filters } from "@/components/data/use-url-filters";
import { ruleName } from "@/components/ui/api-wording";
import { DONE } from "@/components/ui/verdict-wording";
import type { Page } from "@/lib/base/wire/page";
import type { EventView } from "@/lib/features/events/view";
import { CHIP } from "./verdict-filter";

function ruleWords(value: string, event?: EventView): string {
  if (value === "none") return "No rule";
  return event?.rule_label ? `Rule: ${ruleName(event.rule_label)}` : "One rule";
}

/** Each is worded from the newest call that it matches, which still has the name of what was deleted since. */
const LINKED = {
  shadow_verdict: (value) => {
    const verdicts = Object.entries(DONE).filter(([verdict]) => value.includes(verdict));
    return `Would be ${verdicts.map(([, done]) => done).join(" or ")}`;
  },
  policy_id: (_value, event) => (event ? `Policy: ${event.policy_name}` : "One policy"),
  rule_id: ruleWords,
  rule_ids: ruleWords,
  key_id: (_value, event) => (event ? `Key: ${event.key_name}` : "One key"),
} satisfies Record<string, (value: string, event?: EventView) => string>;

type Name = keyof typeof LINKED;
export const LINKED_NAMES = Object.keys(LINKED) as Name[];

function Chip({ name, value, onRemove }: { name: Name; value: string; onRemove: () => void }): ReactNode {
  const { data } = useResource<Page<EventView>>([], "firewall/events", { [name]: value, limit: 1 });
  return (
    <button type="button" className={clsx(CHIP, "max-w-full bg-sunken [&_svg]:shrink-0")} onClick={onRemove}>
      <span className="sr-only">Remove the filter </span>
      <span className="truncate">{LINKED[name](value, data?.data[0])}</span> <X />
    </button>
  );
}

interface LinkedFiltersProps {
  filters: Filters<Name>;
  onChange: (change: Partial<Filters<Name>>) => void;
}

/** Filters that come with a link and have no field. */
export function LinkedFilters({ filters, onChange }: LinkedFiltersProps): ReactNode {
  return LINKED_NAMES.filter((name) => filters[name]).map((name) => (
    <Chip key={name} name={name} value={filters[name]} onRemove={() => onChange({ [name]: "" })} />
  ));
}
