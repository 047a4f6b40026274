"use client";
import { ShieldCheck, ShieldOff, Wrench } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { ruleAddress } from "@/components/data/addresses";
import { withParams } from "@/components/data/api";
import { usePagedList } from "@/components/data/use-paged-list";
import { AgentText } from "@/components/ui/agent-text";
import { ruleName } from "@/components/ui/api-wording";
import { Badge } from "@/components/ui/badge";
import { Empty, Paged } from "@/components/ui/states";
import { Table, type Column } from "@/components/ui/table";
import { RelativeTime } from "@/components/ui/time";
import { VerdictBadge } from "@/components/ui/verdict-badge";
import type { ToolView } from "@/lib/features/events/tools";
import { useJudgedKeys } from "../use-coverage";
import { MakeRuleLink } from "./make-rule-link";

function Coverage({ rules }: Pick<ToolView, "rules">): ReactNode {
  return (
    <ul className="space-y-1.5 text-[13px] text-muted">
      {rules.map((rule) => (
        <li key={rule.id}>
          {rule.verdict === "cap_cost" ? <Badge>Capped</Badge> : <VerdictBadge verdict={rule.verdict} />}{" "}
          <Link prefetch={false} href={ruleAddress(rule.policy_id, rule.id)} className="link">
            {ruleName(rule.label)}
          </Link>{" "}
          in {rule.policy_name}
          {rule.conditional && " · some calls"}
          {rule.shadow_mode && " · shadow mode"}
        </li>
      ))}
      {rules.every(({ verdict }) => verdict === "cap_cost") && (
        <li>
          <Badge icon={ShieldOff}>No rule</Badge> gets the default verdict
        </li>
      )}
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

function Scope({ policyId }: { policyId: number }): ReactNode {
  const keys = useJudgedKeys(policyId);
  return (
    <p className="text-muted">
      This policy has no rule for these tools.{" "}
      {keys === 0 && "It judges no key, so the tools of every key are listed."}
      {Boolean(keys) && "The keys that it judges have called them."}
    </p>
  );
}

/** Every tool seen, or with `uncoveredIn` those that the policy of that id has no rule for. */
export function ToolsSeen({ uncoveredIn }: { uncoveredIn?: number }): ReactNode {
  const list = usePagedList<ToolView>(
    ["events", "config"],
    "firewall/tools",
    uncoveredIn ? { uncovered: "true", policy_id: uncoveredIn } : {},
  );
  const empty = uncoveredIn ? (
    <Empty
      icon={ShieldCheck}
      title="No uncovered tools"
      description="A tool is listed here once a key that this policy judges calls it, and none of the policy’s rules matches its name."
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
        <>
          {uncoveredIn && <Scope policyId={uncoveredIn} />}
          <Table
            label={uncoveredIn ? "Tools without a rule" : "Tools seen"}
            rows={rows}
            rowKey={({ tool_name }) => tool_name}
            columns={COLUMNS}
            actions={(tool) => <MakeRuleLink from="tool" source={{ ...tool, policy_id: uncoveredIn }} />}
          />
        </>
      )}
    </Paged>
  );
}
