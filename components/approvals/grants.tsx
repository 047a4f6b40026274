import Link from "next/link";
import type { ReactNode } from "react";
import { api } from "@/components/data/api";
import { usePagedList } from "@/components/data/use-paged-list";
import { AgentText } from "@/components/ui/agent-text";
import { ConfirmButton } from "@/components/ui/dialog-button";
import { Section } from "@/components/ui/page-header";
import { Paged } from "@/components/ui/states";
import { Table, type Column } from "@/components/ui/table";
import { RelativeTime, useClock } from "@/components/ui/time";
import type { GrantView } from "@/lib/grants/view";

const COLUMNS: Column<GrantView>[] = [
  {
    header: "Tool",
    cell: ({ approval_id, tool_name }) => (
      <Link prefetch={false} href={`/approvals/${approval_id}`} className="link font-mono text-[13px]">
        <AgentText text={tool_name} />
      </Link>
    ),
  },
  {
    header: "For",
    cell: ({ key_name, conversation_id }) => (
      <AgentText text={conversation_id ? `${key_name} in ${conversation_id}` : key_name} />
    ),
  },
  { header: "Granted by", cell: ({ granted_by }) => granted_by },
  {
    header: "Used",
    className: "md:w-24",
    cell: ({ uses, max_uses }) => (max_uses ? `${uses} of ${max_uses}` : uses),
  },
  {
    header: "Ends",
    className: "md:w-28",
    cell: ({ expires_at }) => <RelativeTime at={expires_at} as="future" />,
  },
];

const revokeButton = ({ id }: GrantView): ReactNode => (
  <ConfirmButton
    label="Revoke"
    title="Revoke this grant?"
    description="The rule will hold these calls again."
    onConfirm={() => api.delete(`firewall/grants/${id}`)}
  />
);

export function Grants(): ReactNode {
  const list = usePagedList<GrantView>(["approvals"], "firewall/grants");
  // Running out is no change on the server, so no hint tells of it.
  const lapsed = useClock(
    (now) =>
      list.data
        ?.filter(({ expires_at }) => Date.parse(expires_at) <= now)
        .map(({ id }) => id)
        .join() ?? "",
  );
  const active = (list.data ?? []).filter(({ id }) => !lapsed.split(",").includes(String(id)));
  if (active.length === 0 && !list.error) return null;
  return (
    <div className="mt-10">
      <Section title="Active grants" description="These calls pass without a hold until the grant ends.">
        <Paged list={{ ...list, data: list.data && active }} empty={null}>
          {(rows) => (
            <Table
              label="Active grants"
              rows={rows}
              rowKey={({ id }) => id}
              columns={COLUMNS}
              actions={revokeButton}
            />
          )}
        </Paged>
      </Section>
    </div>
  );
}
