import type { ReactNode } from "react";
import { useUrlFilters } from "@/components/data/use-url-filters";
import { FilterBar, TIME_RANGE, type FilterSpec } from "@/components/ui/filter-bar";
import { EventList } from "./event-list";
import { LINKED_NAMES, LinkedFilters } from "./linked-filters";
import { RunTimeline } from "./run-timeline";
import { VerdictChart } from "./verdict-chart";
import { VerdictFilter } from "./verdict-filter";

const FIELDS: FilterSpec<"q" | "tool_name" | "agent_run_id" | "conversation_id" | "since" | "until">[] = [
  { name: "q", label: "Search", placeholder: "Name, id or link" },
  { name: "tool_name", label: "Tool", placeholder: "Exact name" },
  { name: "agent_run_id", label: "Run", placeholder: "For its timeline" },
  { name: "conversation_id", label: "Conversation" },
  ...TIME_RANGE,
];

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
        <LinkedFilters filters={filters} onChange={setFilters} />
      </div>
      <FilterBar specs={FIELDS} filters={filters} onChange={setFilters} />
      {filters.agent_run_id ? (
        <RunTimeline filters={filters} />
      ) : (
        <div className="flex flex-col gap-4">
          {!filters.q && <VerdictChart filters={filters} />}
          <EventList filters={filters} />
        </div>
      )}
    </>
  );
}
