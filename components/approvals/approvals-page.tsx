"use client";
import clsx from "clsx";
import { ListFilter, Search } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useUrlFilters } from "@/components/data/use-url-filters";
import { useViewer } from "@/components/data/viewer";
import { useKept } from "@/components/form/use-kept";
import { ReachWarning } from "@/components/notifications/reach-warning";
import { UnguardedKeys } from "@/components/policies/unguarded-keys";
import { Button } from "@/components/ui/button";
import { Checkbox, Select } from "@/components/ui/field";
import { TextFilter } from "@/components/ui/filter-inputs";
import { PageHeader } from "@/components/ui/page-header";
import { Tabs } from "@/components/ui/tabs";
import { GROUPINGS } from "./bulk/groups";
import { Grants } from "./grants";
import { History } from "./history";
import { Queue } from "./queue";
import { ReviewerWelcome } from "./reviewer-welcome";
import { Shortcuts } from "./shortcuts";
import { TestCallProgress, Welcome } from "./test-call";
import { STATES } from "./wording";

export function ApprovalsPage(): ReactNode {
  const { may, workspace } = useViewer();
  const pending = workspace.pending_approvals;
  const [filters, setFilters] = useUrlFilters(["state", "q", "mine", "group"]);
  const [testId, setTestId] = useKept("test-call", "");
  const [filtering, setFiltering] = useState(Boolean(filters.q || filters.mine || filters.group));
  const state = Object.hasOwn(STATES, filters.state) ? filters.state : "pending";
  // On a phone the first card comes first. The keyboard still reaches what is folded away.
  const folded = !filtering && "max-sm:sr-only";
  const tabs = Object.entries(STATES).map(([value, { label }]) => ({
    value,
    label:
      value === "pending" ? (
        <>
          {label} <span className="text-muted tabular-nums">{pending ?? 0}</span>
        </>
      ) : (
        label
      ),
  }));

  return (
    <div className="mx-auto max-w-4xl">
      <div className="max-sm:not-focus-within:sr-only">
        <PageHeader
          title="Approvals"
          actions={
            <>
              <ReachWarning className="max-sm:hidden" />
              <Shortcuts />
            </>
          }
        />
      </div>
      {may("policies:read") && <UnguardedKeys />}
      <div className="mb-3 flex flex-wrap items-center justify-between gap-x-1 gap-y-3 sm:mb-4">
        <div className="min-w-0 max-sm:flex-1">
          <Tabs
            label="State"
            tabs={tabs}
            value={state}
            onChange={(value) => setFilters({ state: value === "pending" ? "" : value })}
          />
        </div>
        <Button
          variant="ghost"
          size="small"
          aria-label="Filters"
          aria-expanded={filtering}
          className="-mr-2 sm:hidden"
          onClick={() => setFiltering(!filtering)}
        >
          <ListFilter />
        </Button>
        <div className={clsx("relative w-full sm:w-64", folded)} onFocus={() => setFiltering(true)}>
          <Search className="pointer-events-none absolute top-1/2 left-3 size-4 -translate-y-1/2 text-muted" />
          <TextFilter
            aria-label="Search approvals"
            placeholder="Search tool, agent, run…"
            className="pl-9"
            value={filters.q}
            onChange={(q) => setFilters({ q })}
          />
        </div>
      </div>
      {state === "pending" ? (
        <>
          <div
            className={clsx("mb-3 flex items-center justify-between gap-3 text-[13px]", folded)}
            onFocus={() => setFiltering(true)}
          >
            <Checkbox
              label="Waiting for me"
              checked={filters.mine !== ""}
              onChange={({ target }) => setFilters({ mine: target.checked ? "1" : "" })}
            />
            <label className="flex items-center gap-2 whitespace-nowrap text-muted">
              Group by
              <Select
                className="h-8 w-32 text-ink"
                value={filters.group}
                onChange={({ target }) => setFilters({ group: target.value })}
              >
                <option value="">nothing</option>
                {Object.keys(GROUPINGS).map((name) => (
                  <option key={name}>{name}</option>
                ))}
              </Select>
            </label>
          </div>
          <Queue
            key={JSON.stringify(filters)}
            filters={filters}
            welcome={
              may("approvals:test") ? <Welcome onHeld={(id) => setTestId(() => id)} /> : <ReviewerWelcome />
            }
          />
        </>
      ) : (
        <History state={state} search={filters.q} />
      )}
      <ReachWarning className="mt-3 sm:hidden" />
      <div role="status" className="mt-3">
        {testId && may("approvals:test") && <TestCallProgress approvalId={testId} />}
      </div>
      {state === "pending" && may("grants:read") && <Grants />}
    </div>
  );
}
