import { KeyRound, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { usePagedList } from "@/components/data/use-paged-list";
import { useViewer } from "@/components/data/viewer";
import { UnguardedKeys } from "@/components/policies/unguarded-keys";
import { Badge } from "@/components/ui/badge";
import { Section } from "@/components/ui/page-header";
import { Empty, Paged } from "@/components/ui/states";
import { Table, type Column } from "@/components/ui/table";
import { RelativeTime, useIsFuture } from "@/components/ui/time";
import type { KeyView } from "@/lib/features/keys/view";
import { KeyActions, NewKey } from "./key-actions";

function Status({ revoked_at, expires_at, old_secret_until }: KeyView): ReactNode {
  const expired = !useIsFuture(expires_at) && expires_at !== null;
  const overlapping = useIsFuture(old_secret_until);
  if (revoked_at || expired) return <Badge>{revoked_at ? "Revoked" : "Expired"}</Badge>;
  return (
    <>
      <Badge tone="good">
        {expires_at ? (
          <>
            Expires <RelativeTime at={expires_at} as="future" />
          </>
        ) : (
          "Active"
        )}
      </Badge>
      {old_secret_until && overlapping && (
        <p className="mt-1 text-xs text-muted">
          Old secret ends <RelativeTime at={old_secret_until} as="future" />
        </p>
      )}
    </>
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
  {
    header: "Rate limit",
    cell: ({ rate_limit_per_minute: limit }) => (limit ? `${limit.toLocaleString()} a minute` : "None"),
  },
  { header: "Status", cell: (agentKey) => <Status {...agentKey} /> },
];

export function Keys(): ReactNode {
  const manages = useViewer().may("keys:write");
  const list = usePagedList<KeyView>(["config"], "keys");
  return (
    <Section
      title="Keys"
      description="A key lets an agent ask. It can never decide."
      actions={manages && <NewKey />}
    >
      <UnguardedKeys />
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
