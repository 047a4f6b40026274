import clsx from "clsx";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import { useUrlFilters } from "@/components/data/use-url-filters";
import { FilterBar, TIME_RANGE, type FilterSpec } from "@/components/ui/filter-bar";
import { EventList } from "./event-list";
import { RunTimeline } from "./run-timeline";
import { VerdictChart } from "./verdict-chart";
import { CHIP, VerdictFilter } from "./verdict-filter";
import { DONE } from "./wording";

const FIELDS: FilterSpec<"tool_name" | "agent_run_id" | "conversation_id" | "since" | "until">[] = [
  { name: "tool_name", label: "Tool", placeholder: "Exact name" },
  { name: "agent_run_id", label: "Run", placeholder: "Shows its timeline" },
  { name: "conversation_id", label: "Conversation" },
  ...TIME_RANGE,
];

/** Filters that come with a link and have no field. */
const LINKED = {
  shadow_verdict: (value: string) => `Would be ${DONE[value as keyof typeof DONE] ?? value}`,
  policy_id: (value: string) => `Policy ${value}`,
  rule_id: (value: string) => (value === "none" ? "No rule" : `Rule ${value}`),
  key_id: (value: string) => `Key ${value}`,
};
const LINKED_NAMES = Object.keys(LINKED) as (keyof typeof LINKED)[];

export function Calls(): ReactNode {
  const [filters, setFilters] = useUrlFilters([
    "verdict",
    ...LINKED_NAMES,
    ...FIELDS.map(({ name }) => name),
  ]);
  return (
    <>
      <div className="mb-4 flex flex-wrap gap-1.5">
        <VerdictFilter value={filters.verdict} onChange={(verdict) => setFilters({ verdict })} />
        {LINKED_NAMES.filter((name) => filters[name]).map((name) => (
          <button
            key={name}
            type="button"
            className={clsx(CHIP, "bg-sunken")}
            onClick={() => setFilters({ [name]: "" })}
          >
            <span className="sr-only">Remove the filter </span>
            {LINKED[name](filters[name])} <X />
          </button>
        ))}
      </div>
      <FilterBar specs={FIELDS} filters={filters} onChange={setFilters} />
      {filters.agent_run_id ? (
        <RunTimeline filters={filters} />
      ) : (
        <div className="flex flex-col gap-4">
          <VerdictChart filters={filters} />
          <EventList filters={filters} />
        </div>
      )}
    </>
  );
}
