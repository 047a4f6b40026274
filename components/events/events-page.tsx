"use client";
import type { ReactNode } from "react";
import { useUrlFilters } from "@/components/data/use-url-filters";
import { FilterBar, TIME_RANGE, type FilterSpec } from "@/components/ui/filter-bar";
import { PageHeader } from "@/components/ui/page-header";
import { VERDICT_BADGES } from "@/components/ui/verdict-badge";
import { EventList } from "./event-list";

const FILTERS: FilterSpec[] = [
  {
    name: "verdict",
    label: "Verdict",
    options: Object.entries(VERDICT_BADGES).map(([verdict, badge]) => [verdict, badge.children]),
  },
  { name: "tool_name", label: "Tool", placeholder: "Exact name" },
  { name: "agent_run_id", label: "Run" },
  { name: "conversation_id", label: "Conversation" },
  ...TIME_RANGE,
];

export function EventsPage(): ReactNode {
  const [filters, setFilters] = useUrlFilters(FILTERS.map(({ name }) => name));
  return (
    <>
      <PageHeader
        title="Events"
        description="Every judged call, newest first. Arguments are never kept here."
      />
      <FilterBar specs={FILTERS} filters={filters} onChange={setFilters} />
      <EventList filters={filters} />
    </>
  );
}
