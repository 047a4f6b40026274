import Link from "next/link";
import type { ReactNode } from "react";
import { api } from "@/components/data/api";
import { usePagedList } from "@/components/data/use-paged-list";
import { ConfirmButton } from "@/components/form/form-dialog";
import { AgentText } from "@/components/ui/agent-text";
import { Section } from "@/components/ui/page-header";
import { Person } from "@/components/ui/person";
import { Paged } from "@/components/ui/states";
import { Table, type Column } from "@/components/ui/table";
import { RelativeTime, useClock } from "@/components/ui/time";
import type { GrantStatus } from "@/lib/features/grants/view";

const COLUMNS: Column<GrantStatus>[] = [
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
  {
    header: "Granted by",
    cell: ({ granted_by, granted_by_email }) => <Person name={granted_by} email={granted_by_email} stacked />,
  },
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

const GRANT_ENDINGS: Record<string, string> = {
  expired: "its time ran out",
  used_up: "it was used up",
  revoked: "it was revoked",
  policy_changed: "its policy changed",
  key_revoked: "its key was revoked",
  restored: "the server was restored from a backup",
};

function afterRevoking(others: number): string {
  if (others === 0) return "The rule will hold these calls again.";
  return others === 1
    ? "These calls will still pass without a hold: another grant covers them. Revoke that one too to have them held."
    : `These calls will still pass without a hold: ${others} other grants cover them. Revoke those too to have them held.`;
}

const revokeButton = ({ id, other_grants }: GrantStatus): ReactNode => (
  <ConfirmButton
    label="Revoke"
    title="Revoke this grant?"
    description={afterRevoking(other_grants)}
    onConfirm={() => api.delete(`firewall/grants/${id}`)}
  />
);

/** The grant that was made with an approval, on that approval's page. */
export function ApprovalGrant({ grant }: { grant: GrantStatus }): ReactNode {
  const { uses, max_uses, expires_at } = grant;
  const ended = useClock((now) => grant.ended_reason ?? (Date.parse(expires_at) <= now && "expired"));
  return (
    <Section title="Grant">
      <div className="card flex items-center justify-between gap-3 px-4 py-3 sm:px-5">
        <div className="min-w-0">
          <p className="font-medium">
            {ended ? (
              `Ended: ${GRANT_ENDINGS[ended]}`
            ) : (
              <>
                Later calls pass without a hold. Ends <RelativeTime at={expires_at} as="future" />
              </>
            )}
          </p>
          <p className="text-[13px] text-muted">
            Granted by <Person name={grant.granted_by} email={grant.granted_by_email} /> · used for {uses}
            {max_uses && ` of ${max_uses}`} {(max_uses ?? uses) === 1 ? "call" : "calls"}
          </p>
        </div>
        {!ended && revokeButton(grant)}
      </div>
    </Section>
  );
}

export function Grants(): ReactNode {
  const list = usePagedList<GrantStatus>(["approvals"], "firewall/grants");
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
