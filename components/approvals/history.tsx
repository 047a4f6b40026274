import { History as HistoryIcon } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { usePagedList } from "@/components/data/use-paged-list";
import { AgentText } from "@/components/ui/agent-text";
import { Empty, Paged } from "@/components/ui/states";
import { Table, type Column } from "@/components/ui/table";
import { RelativeTime } from "@/components/ui/time";
import type { ApprovalView } from "@/lib/features/approvals/view";
import { endPhrase } from "@/lib/features/approvals/wording";
import { PhraseText, useLapsed } from "./ending";

function Ending({ approval }: { approval: ApprovalView }): ReactNode {
  return <PhraseText phrase={endPhrase(approval, false, useLapsed(approval))} />;
}

const COLUMNS: Column<ApprovalView>[] = [
  {
    header: "Tool",
    className: "w-1/4",
    cell: ({ id, tool_name }) => (
      <Link prefetch={false} href={`/approvals/${id}`} className="link font-mono text-[13px]">
        <AgentText text={tool_name} />
      </Link>
    ),
  },
  {
    header: "Result",
    cell: (approval) => (
      <>
        <Ending approval={approval} />
        {approval.decision_reason && (
          <p className="line-clamp-2 text-[13px] text-muted">
            <AgentText text={approval.decision_reason} />
          </p>
        )}
      </>
    ),
  },
  { header: "Key", className: "w-36", cell: ({ key_name }) => key_name },
  { header: "Held", className: "w-28", cell: ({ created_at }) => <RelativeTime at={created_at} /> },
];

/** Approvals that have ended, newest first. */
export function History({ state, search }: { state: string; search: string }): ReactNode {
  const list = usePagedList<ApprovalView>(["approvals"], "firewall/approvals", {
    state,
    q: search,
    brief: "true",
  });
  return (
    <Paged
      list={list}
      empty={
        <Empty
          icon={HistoryIcon}
          title={search ? `No ${state} approval matches` : `No ${state} approvals yet`}
        />
      }
    >
      {(rows) => <Table label={`${state} approvals`} rows={rows} rowKey={({ id }) => id} columns={COLUMNS} />}
    </Paged>
  );
}
