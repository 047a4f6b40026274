"use client";
import { Download, ScrollText } from "lucide-react";
import type { ReactNode } from "react";
import { usePagedList } from "@/components/data/use-paged-list";
import { useUrlFilters } from "@/components/data/use-url-filters";
import { DialogButton } from "@/components/ui/dialog-button";
import { FilterBar, TIME_RANGE, type FilterSpec } from "@/components/ui/filter-bar";
import { PageHeader } from "@/components/ui/page-header";
import { Empty, Paged } from "@/components/ui/states";
import { AUDIT_ACTIONS } from "@/lib/features/audit/actions";
import type { AuditView } from "@/lib/features/audit/view";
import { AuditEntry } from "./audit-entry";
import { ChainStatus } from "./chain-status";
import { ExportDialog } from "./export-dialog";
import { describeAction } from "./wording";

const FILTERS: FilterSpec[] = [
  {
    name: "action",
    label: "Action",
    options: AUDIT_ACTIONS.map((action) => [action, describeAction(action)]),
  },
  { name: "actor", label: "Who", placeholder: "Email or key" },
  { name: "target", label: "Target", placeholder: "Name, id or link" },
  ...TIME_RANGE,
];

export function AuditPage(): ReactNode {
  const [filters, setFilters] = useUrlFilters(FILTERS.map(({ name }) => name));
  const list = usePagedList<AuditView>(["approvals", "config"], "audit", filters);
  return (
    <>
      <PageHeader
        title="Audit"
        description="Who did what, when and why."
        actions={
          <DialogButton dialog={(close) => <ExportDialog onClose={close} />}>
            <Download />
            Export and verify
          </DialogButton>
        }
      />
      <ChainStatus />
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
