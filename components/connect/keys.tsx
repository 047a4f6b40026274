import { KeyRound, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { usePagedList } from "@/components/data/use-paged-list";
import { useViewer } from "@/components/shell/viewer";
import { Badge } from "@/components/ui/badge";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page-header";
import { Empty, Paged } from "@/components/ui/states";
import { Table, type Column } from "@/components/ui/table";
import { RelativeTime, useClock } from "@/components/ui/time";
import type { KeyView } from "@/lib/access/key-view";
import { KeyActions, NewKey } from "./key-actions";

function Status({ revoked_at, expires_at }: KeyView): ReactNode {
  const expired = useClock((now) => expires_at !== null && Date.parse(expires_at) <= now);
  if (revoked_at || expired) return <Badge>{revoked_at ? "Revoked" : "Expired"}</Badge>;
  return (
    <Badge tone="good">
      {expires_at ? (
        <>
          Expires <RelativeTime at={expires_at} as="future" />
        </>
      ) : (
        "Active"
      )}
    </Badge>
  );
}

const COLUMNS: Column<KeyView>[] = [
  {
    header: "Name",
    cell: ({ name, owner_email }) => (
      <>
        <span className="font-medium">{name}</span>
        <p className="text-xs text-muted">{owner_email}</p>
      </>
    ),
  },
  { header: "Key", cell: ({ prefix }) => <code className="text-[13px] text-muted">{prefix}…</code> },
  { header: "Scopes", cell: ({ scopes }) => scopes.join(", ") },
  {
    header: "Policy",
    cell: ({ policy_in_force: policy, policy_id, revoked_at }) => {
      if (revoked_at) return "–";
      if (!policy)
        return (
          <Badge tone="warn" icon={TriangleAlert}>
            None in force
          </Badge>
        );
      return (
        <>
          {policy.name} {policy.id !== policy_id && <Badge>default</Badge>}
        </>
      );
    },
  },
  { header: "Status", cell: (agentKey) => <Status {...agentKey} /> },
];

export function Keys(): ReactNode {
  const manages = useViewer().may("keys:write");
  const list = usePagedList<KeyView>(["config"], "keys");
  const unguarded = list.data?.filter((each) => !each.revoked_at && !each.policy_in_force) ?? [];
  return (
    <Section
      title="Keys"
      description="A key lets an agent ask. It can never decide."
      actions={manages && <NewKey />}
    >
      {unguarded.length > 0 && (
        <Notice tone="warn">
          No policy is in force for {unguarded.map(({ name }) => name).join(", ")}: every call passes, and is
          only recorded.
        </Notice>
      )}
      <Paged
        list={list}
        empty={
          <Empty
            icon={KeyRound}
            title="No keys yet"
            description={manages ? "Create one for each agent." : "An admin can create one."}
          />
        }
      >
        {(rows) => (
          <Table
            label="Keys"
            rows={rows}
            rowKey={({ id }) => id}
            columns={COLUMNS}
            actions={manages ? (row) => !row.revoked_at && <KeyActions agentKey={row} /> : undefined}
          />
        )}
      </Paged>
    </Section>
  );
}
