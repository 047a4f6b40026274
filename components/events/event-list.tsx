import { Activity } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { withParams, type Params } from "@/components/data/api";
import { usePagedList } from "@/components/data/use-paged-list";
import { MakeRuleLink } from "@/components/policies/coverage/make-rule-link";
import { AgentText } from "@/components/ui/agent-text";
import { Empty, Paged } from "@/components/ui/states";
import { Table, type Column } from "@/components/ui/table";
import { RelativeTime } from "@/components/ui/time";
import type { EventView } from "@/lib/features/events/view";
import { EventReason, EventTool, EventVerdict } from "./event-parts";

const COLUMNS: Column<EventView>[] = [
  {
    header: "Tool",
    className: "w-1/6",
    cell: (event) => <EventTool event={event} />,
  },
  { header: "Verdict", className: "w-28", cell: (event) => <EventVerdict event={event} /> },
  { header: "Why", cell: (event) => <EventReason event={event} /> },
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
            title="This run's timeline"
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
  // A search may read every event, so it does not run again for each new call.
  const list = usePagedList<EventView>(filters.q ? [] : ["events"], "firewall/events", filters);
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
      {(rows) => (
        <Table
          label="Events"
          rows={rows}
          rowKey={({ id }) => id}
          columns={COLUMNS}
          actions={(event) => <MakeRuleLink from="call" source={event} />}
        />
      )}
    </Paged>
  );
}
