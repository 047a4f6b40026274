"use client";
import { ArrowLeft } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { useAwaitsDiffs } from "@/components/arguments/diff/use-differ";
import { useResource } from "@/components/data/use-resource";
import { useViewer } from "@/components/data/viewer";
import { EventList } from "@/components/events/event-list";
import { PageHeader, Section } from "@/components/ui/page-header";
import { Loaded, Loading } from "@/components/ui/states";
import type { ApprovalView } from "@/lib/features/approvals/view";
import { ApprovalCard } from "./approval-card";
import { ApprovalGrant } from "./grants";
import { isOutOfSight, OutOfSight } from "./out-of-sight";
import { Clauses, Provenance } from "./provenance";
import { Shortcuts } from "./shortcuts";
import { TestCallProgress } from "./test-call";
import { Timeline } from "./timeline";
import { useCardKeys } from "./use-card-keys";

function Details({ approval }: { approval: ApprovalView }): ReactNode {
  const { agent_run_id, conversation_id, matched_clauses } = approval;
  const { may } = useViewer();
  return (
    <div className="flex flex-col gap-8">
      <div className="grid items-start gap-8 lg:grid-cols-[minmax(0,1fr)_22rem] lg:gap-6">
        <div className="flex min-w-0 flex-col gap-8">
          <ApprovalCard key={approval.id} approval={approval} />
          {approval.is_test && (
            <div role="status" className="-mt-5 empty:hidden">
              <TestCallProgress approvalId={approval.id} />
            </div>
          )}
          {approval.grant && <ApprovalGrant grant={approval.grant} />}
          {matched_clauses.length > 0 && (
            <Section title="Clauses">
              <Clauses clauses={matched_clauses} />
            </Section>
          )}
          <Section title="Timeline">
            <Timeline approval={approval} />
          </Section>
        </div>
        <Section title="Provenance">
          <Provenance approval={approval} />
        </Section>
      </div>
      {(agent_run_id || conversation_id) && may("events:read") && (
        <Section title={`Calls in this ${agent_run_id ? "run" : "conversation"}`}>
          <EventList filters={agent_run_id ? { agent_run_id } : { conversation_id }} />
        </Section>
      )}
    </div>
  );
}

export function ApprovalPage({ id }: { id: string }): ReactNode {
  const query = useResource<ApprovalView>(
    ["approvals", "deliveries", "config"],
    `firewall/approvals/${encodeURIComponent(id)}`,
    { lead_up: "true" },
  );
  const awaitsDiffs = useAwaitsDiffs(query.data);
  const isReviewer = useViewer().workspace.role === "reviewer";
  useCardKeys();
  return (
    <>
      <Link href="/" className="mb-2 inline-flex items-center gap-1 text-[13px] text-muted hover:text-ink">
        <ArrowLeft className="size-3.5" /> All approvals
      </Link>
      <div className="max-sm:not-focus-within:sr-only">
        <PageHeader title="Approval" actions={<Shortcuts />} />
      </div>
      {isReviewer && isOutOfSight(query.error) ? (
        <OutOfSight />
      ) : (
        <Loaded query={query}>
          {(approval) => (awaitsDiffs ? <Loading /> : <Details approval={approval} />)}
        </Loaded>
      )}
    </>
  );
}
