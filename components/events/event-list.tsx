import { Activity } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { withParams, type Params } from "@/components/data/api";
import { usePagedList } from "@/components/data/use-paged-list";
import { useViewer } from "@/components/shell/viewer";
import { AgentText } from "@/components/ui/agent-text";
import { Empty, Paged } from "@/components/ui/states";
import { Table, type Column } from "@/components/ui/table";
import { RelativeTime } from "@/components/ui/time";
import { VerdictBadge } from "@/components/ui/verdict-badge";
import type { EventView } from "@/lib/events/view";

function Reason({ event }: { event: EventView }): ReactNode {
  const { may } = useViewer();
  return (
    <span className="text-[13px] text-muted">
      <AgentText text={event.reason} />{" "}
      {event.approval_id && may("approvals:read") && (
        <Link prefetch={false} href={`/approvals/${event.approval_id}`} className="link whitespace-nowrap">
          Open approval
        </Link>
      )}
    </span>
  );
}

const COLUMNS: Column<EventView>[] = [
  {
    header: "Tool",
    className: "w-1/5",
    cell: ({ tool_name }) => (
      <code className="text-[13px] font-medium">
        <AgentText text={tool_name} />
      </code>
    ),
  },
  { header: "Verdict", className: "w-28", cell: ({ verdict }) => <VerdictBadge verdict={verdict} /> },
  { header: "Why", cell: (event) => <Reason event={event} /> },
  {
    header: "From",
    className: "w-1/6",
    cell: ({ key_name, agent_run_id }) => (
      <>
        {key_name}{" "}
        {agent_run_id && (
          <Link
            prefetch={false}
            href={withParams("/events", { agent_run_id })}
            className="link font-mono text-xs"
          >
            <AgentText text={agent_run_id} />
          </Link>
        )}
      </>
    ),
  },
  { header: "When", className: "w-28", cell: ({ at }) => <RelativeTime at={at} /> },
];

export function EventList({ filters }: { filters: Params }): ReactNode {
  const list = usePagedList<EventView>(["events"], "firewall/events", filters);
  const empty = Object.values(filters).some(Boolean) ? (
    <Empty icon={Activity} title="No call matches" />
  ) : (
    <Empty
      icon={Activity}
      title="No calls yet"
      description="Every call that an agent sends is listed here with its verdict."
    />
  );
  return (
    <Paged list={list} empty={empty}>
      {(rows) => <Table label="Events" rows={rows} rowKey={({ id }) => id} columns={COLUMNS} />}
    </Paged>
  );
}
