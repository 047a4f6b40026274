import { Lightbulb } from "lucide-react";
import Link from "next/link";
import { useId, useState, type ReactNode } from "react";
import { ruleAddress } from "@/components/data/addresses";
import { ruleName } from "@/components/ui/api-wording";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { SeriesPattern } from "@/components/ui/chart-series";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page-header";
import { Table, type Column } from "@/components/ui/table";
import type { RuleInsight, StateCounts } from "@/lib/features/insights/report";
import { ENDED_SERIES } from "./charts";
import { endedOf, formatShare } from "./wording";

const BUSIEST = 15;

function RuleName({ rule }: { rule: RuleInsight }): ReactNode {
  const { rule_id, policy_id } = rule;
  const name = rule_id === null ? "No rule" : ruleName(rule.rule_label ?? "A rule");
  const origin = rule_id === null ? "Such as a default verdict or a quarantined skill" : "Deleted";
  return (
    <>
      <p className="flex flex-wrap items-center gap-x-2 gap-y-1 font-medium">
        {policy_id === null ? (
          name
        ) : (
          <Link prefetch={false} href={ruleAddress(policy_id, rule_id)} className="link">
            {name}
          </Link>
        )}
        {rule.always_approved && (
          <Badge tone="accent" icon={Lightbulb}>
            Always approved
          </Badge>
        )}
      </p>
      <p className="text-xs text-muted">{rule.policy_name ?? origin}</p>
    </>
  );
}

function ShareBar({ holds }: { holds: StateCounts }): ReactNode {
  const id = useId();
  return (
    <div aria-hidden className="flex h-3 gap-px overflow-hidden rounded-sm bg-sunken">
      {ENDED_SERIES.filter(({ key }) => holds[key] > 0).map((series) => (
        <svg key={series.key} className="h-full w-0.5" style={{ flexGrow: holds[series.key] }}>
          <SeriesPattern id={id + series.key} series={series} />
          <rect width="100%" height="100%" fill={`url(#${id}${series.key})`} />
        </svg>
      ))}
    </div>
  );
}

const COLUMNS: Column<RuleInsight>[] = [
  { header: "Rule", cell: (rule) => <RuleName rule={rule} /> },
  {
    header: "Holds",
    className: "md:w-22",
    cell: ({ holds }) => (
      <span className="tabular-nums">{(endedOf(holds) + holds.pending).toLocaleString()}</span>
    ),
  },
  { header: "Shares", className: "md:w-1/6 lg:w-1/4", cell: ({ holds }) => <ShareBar holds={holds} /> },
  ...ENDED_SERIES.map(({ key, label }) => ({
    header: label,
    className: "md:w-28",
    cell: ({ holds }: RuleInsight) => (
      <span className="whitespace-nowrap tabular-nums">
        {formatShare(holds[key], endedOf(holds))}{" "}
        {holds[key] > 0 && <span className="ml-1 text-xs text-muted">{holds[key].toLocaleString()}</span>}
      </span>
    ),
  })),
];

export function RuleShares({ rules }: { rules: RuleInsight[] }): ReactNode {
  const [all, setAll] = useState(false);
  const shown = rules.filter((rule, rank) => all || rank < BUSIEST || rule.always_approved);
  const routine = rules.filter((rule) => rule.always_approved);
  const approvals = routine.reduce((sum, { holds }) => sum + holds.approved, 0);
  return (
    <Section
      title="By rule"
      description="Shares are of the holds that have ended. Withdrawn holds count as expired."
    >
      {routine.length > 0 && (
        <Notice tone="accent">
          <strong className="font-semibold">
            {routine.length === 1 ? "1 rule is" : `${routine.length} rules are`} always approved.
          </strong>{" "}
          Reviewers approved {approvals.toLocaleString()} holds and rejected none. To interrupt them less,
          narrow the rule, allow timed grants, or change its verdict to audit.
        </Notice>
      )}
      <Table label="Holds by rule" rows={shown} rowKey={(rule) => rule.rule_id ?? 0} columns={COLUMNS} />
      {shown.length < rules.length && (
        <Button className="self-center" onClick={() => setAll(true)}>
          Show all {rules.length.toLocaleString()}
        </Button>
      )}
    </Section>
  );
}
