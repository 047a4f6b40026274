"use client";
import { ScrollText, ShieldCheck } from "lucide-react";
import type { ReactNode } from "react";
import { usePagedList } from "@/components/data/use-paged-list";
import { useResource } from "@/components/data/use-resource";
import { useUrlFilters } from "@/components/data/use-url-filters";
import { Badge } from "@/components/ui/badge";
import { FilterBar, TIME_RANGE, type FilterSpec } from "@/components/ui/filter-bar";
import { ErrorNotice, Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { Empty, Paged } from "@/components/ui/states";
import { AUDIT_ACTIONS } from "@/lib/audit/actions";
import type { AuditView } from "@/lib/audit/view";
import { AuditEntry } from "./audit-entry";
import { describeAction } from "./wording";

const FILTERS: FilterSpec[] = [
  {
    name: "action",
    label: "Action",
    options: AUDIT_ACTIONS.map((action) => [action, describeAction(action)]),
  },
  { name: "actor", label: "Who", placeholder: "Email or key" },
  { name: "target", label: "Target", placeholder: "Name or id" },
  ...TIME_RANGE,
];

function ChainStatus(): ReactNode {
  // Checking reads the whole chain, so it is not repeated for each new entry.
  const { data, error } = useResource<{
    entries: number;
    head_hash: string | null;
    intact: boolean;
    broken_at: number | null;
  }>([], "audit/status");
  if (!data) return <ErrorNotice error={error} />;
  if (!data.intact)
    return (
      <Notice tone="bad">The chain is broken at entry {data.broken_at}: the log was altered there.</Notice>
    );
  return (
    <span title={`Head hash ${data.head_hash}`}>
      <Badge tone="good" icon={ShieldCheck}>
        Chain intact through entry {data.entries}
      </Badge>
    </span>
  );
}

export function AuditPage(): ReactNode {
  const [filters, setFilters] = useUrlFilters(FILTERS.map(({ name }) => name));
  const list = usePagedList<AuditView>(["approvals", "config"], "audit", filters);
  return (
    <>
      <PageHeader title="Audit" description="Who did what, when and why." actions={<ChainStatus />} />
      <FilterBar specs={FILTERS} filters={filters} onChange={setFilters} />
      <Paged list={list} empty={<Empty icon={ScrollText} title="No entry matches" />}>
        {(entries) => (
          <ol aria-label="Audit entries" className="card divide-y overflow-hidden">
            {entries.map((entry) => (
              <AuditEntry key={entry.seq} entry={entry} />
            ))}
          </ol>
        )}
      </Paged>
    </>
  );
}
