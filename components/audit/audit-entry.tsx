import { ChevronRight } from "lucide-react";
import Link from "next/link";
import { useState, type ReactNode } from "react";
import { AgentText } from "@/components/ui/agent-text";
import { ruleName } from "@/components/ui/api-wording";
import { Facts } from "@/components/ui/facts";
import { JsonView } from "@/components/ui/json-view";
import { Person } from "@/components/ui/person";
import { Table } from "@/components/ui/table";
import { formatExact, RelativeTime } from "@/components/ui/time";
import { isJsonObject, type JsonObject, type JsonValue } from "@/lib/base/json/value";
import { canonicalJson } from "@/lib/base/json/write";
import type { AuditView } from "@/lib/features/audit/view";
import { describeAction, describeActor } from "./wording";

function Changes({ before, after }: Record<"before" | "after", JsonValue | undefined>): ReactNode {
  const [old, next] = [before, after].map((side): JsonObject => (isJsonObject(side) ? side : {})) as [
    JsonObject,
    JsonObject,
  ];
  const fields = Object.keys({ ...old, ...next }).filter(
    (field) => canonicalJson(old[field] ?? null) !== canonicalJson(next[field] ?? null),
  );
  const side = (values: JsonObject, field: string): ReactNode => {
    const value = values[field];
    return value === undefined ? (
      <span className="text-muted">–</span>
    ) : (
      <span className="text-[13px]">
        <JsonView value={value} />
      </span>
    );
  };
  return (
    fields.length > 0 && (
      <Table
        label="Changes"
        rows={fields}
        rowKey={(field) => field}
        columns={[
          {
            header: "Field",
            className: "w-1/4",
            cell: (field) => <code className="text-[13px]">{field}</code>,
          },
          { header: "Before", className: "w-1/3", cell: (field) => side(old, field) },
          { header: "After", cell: (field) => side(next, field) },
        ]}
      />
    )
  );
}

function Details({ entry }: { entry: AuditView }): ReactNode {
  const { before, after, ...rest } = entry.details;
  const { type, id } = entry.target;
  return (
    <div className="space-y-3 border-t bg-page p-4">
      <Changes before={before} after={after} />
      <Facts
        facts={[
          ...Object.entries(rest).map(([name, value]): [string, ReactNode] => [
            name.replaceAll("_", " "),
            value !== null && <JsonView value={value} />,
          ]),
          [
            type,
            type === "approval" ? (
              <Link prefetch={false} href={`/approvals/${id}`} className="link font-mono">
                {id}
              </Link>
            ) : (
              <code>{id}</code>
            ),
          ],
          ["time", formatExact(entry.at)],
          [
            "entry",
            <code key="entry">
              #{entry.seq} {entry.action}
            </code>,
          ],
          ["entry hash", <code key="hash">{entry.hash}</code>],
        ]}
      />
    </div>
  );
}

function Actor({ actor }: Pick<AuditView, "actor">): ReactNode {
  if (actor.type !== "member") return <AgentText text={describeActor(actor)} />;
  return (
    <>
      <Person {...actor} />
      {actor.via && <span className="whitespace-nowrap text-muted"> · {actor.via}</span>}
    </>
  );
}

export function AuditEntry({ entry }: { entry: AuditView }): ReactNode {
  const [open, setOpen] = useState(false);
  const { reason } = entry.details;
  return (
    <li>
      <details className="group" onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary className="grid grid-cols-[1rem_minmax(0,1fr)_auto] items-baseline gap-x-3 px-4 py-2.5 -outline-offset-2 hover:bg-sunken md:grid-cols-[1rem_minmax(0,1fr)_20rem_5.5rem]">
          <ChevronRight className="mt-0.5 size-4 self-start text-muted group-open:rotate-90" />
          <span>
            <span className="mr-1 font-medium">{describeAction(entry.action)}</span>{" "}
            <code className="text-[13px] text-muted">
              <AgentText
                text={
                  entry.target.type === "rule" ? ruleName(entry.target.name ?? "") : (entry.target.name ?? "")
                }
              />
            </code>
            {typeof reason === "string" && reason && (
              <span className="line-clamp-1 text-[13px] text-muted">
                <AgentText text={reason} />
              </span>
            )}
          </span>
          <span className="text-[13px] max-md:col-start-2 max-md:row-start-2">
            <Actor actor={entry.actor} />
          </span>
          <span className="text-right text-[13px] text-muted">
            <RelativeTime at={entry.at} />
          </span>
        </summary>
        {open && <Details entry={entry} />}
      </details>
    </li>
  );
}
