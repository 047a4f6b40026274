"use client";
import { ShieldCheck, ShieldOff, Wrench } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { withParams } from "@/components/data/api";
import { usePagedList } from "@/components/data/use-paged-list";
import { ruleAddress } from "@/components/shell/addresses";
import { AgentText } from "@/components/ui/agent-text";
import { Badge } from "@/components/ui/badge";
import { Empty, Paged } from "@/components/ui/states";
import { Table, type Column } from "@/components/ui/table";
import { RelativeTime } from "@/components/ui/time";
import { VerdictBadge } from "@/components/ui/verdict-badge";
import type { ToolView } from "@/lib/events/tools";
import { MakeRuleLink } from "./make-rule-link";

function Coverage({ rules }: Pick<ToolView, "rules">): ReactNode {
  if (rules.length === 0) {
    return (
      <span className="text-[13px] text-muted">
        <Badge icon={ShieldOff}>No rule</Badge> gets the default verdict
      </span>
    );
  }
  return (
    <ul className="space-y-1.5 text-[13px] text-muted">
      {rules.map((rule) => (
        <li key={rule.id}>
          {rule.verdict === "cap_cost" ? <Badge>Capped</Badge> : <VerdictBadge verdict={rule.verdict} />}{" "}
          <Link prefetch={false} href={ruleAddress(rule.policy_id, rule.id)} className="link">
            {rule.label || `Rule ${rule.id}`}
          </Link>{" "}
          in {rule.policy_name}
          {rule.conditional && " · some calls"}
          {rule.shadow_mode && " · shadow mode"}
        </li>
      ))}
    </ul>
  );
}

const COLUMNS: Column<ToolView>[] = [
  {
    header: "Tool",
    className: "w-1/4",
    cell: ({ tool_name }) => (
      <Link
        prefetch={false}
        href={withParams("/events", { tool_name })}
        className="font-mono text-[13px] font-medium hover:underline"
      >
        <AgentText text={tool_name} />
      </Link>
    ),
  },
  { header: "Covered by", cell: ({ rules }) => <Coverage rules={rules} /> },
  {
    header: "Calls",
    className: "w-20",
    cell: ({ calls }) => <span className="whitespace-nowrap tabular-nums">{calls.toLocaleString()}</span>,
  },
  { header: "Last seen", className: "w-28", cell: ({ last_seen_at }) => <RelativeTime at={last_seen_at} /> },
];

export function ToolsSeen({ uncoveredOnly }: { uncoveredOnly?: boolean }): ReactNode {
  const list = usePagedList<ToolView>(["events", "config"], "firewall/tools", {
    uncovered: uncoveredOnly ? "true" : null,
  });
  const empty = uncoveredOnly ? (
    <Empty
      icon={ShieldCheck}
      title="No uncovered tools"
      description="A tool is listed here once an agent calls it and no rule in force matches its name."
    />
  ) : (
    <Empty
      icon={Wrench}
      title="No tools seen yet"
      description="A tool is listed here once an agent calls it."
    />
  );
  return (
    <Paged list={list} empty={empty}>
      {(rows) => (
        <Table
          label={uncoveredOnly ? "Tools without a rule" : "Tools seen"}
          rows={rows}
          rowKey={({ tool_name }) => tool_name}
          columns={COLUMNS}
          actions={(tool) => <MakeRuleLink from="tool" source={tool} />}
        />
      )}
    </Paged>
  );
}
