import Link from "next/link";
import type { ReactNode } from "react";
import { ruleAddress } from "@/components/data/addresses";
import { withParams } from "@/components/data/api";
import { ruleName } from "@/components/ui/api-wording";
import { VerdictBadge } from "@/components/ui/verdict-badge";
import { countOf } from "@/components/ui/verdict-wording";
import type { ShadowRow, ShadowView } from "@/lib/features/policies/shadow-report";

const weekday = new Intl.DateTimeFormat(undefined, { weekday: "short", timeZone: "UTC" });

function RuleName({ policyId, row }: { policyId: number; row: ShadowRow }): ReactNode {
  if (row.rule_id === null) return "Default verdict";
  if (row.rule_label === null) return `${ruleName(row.deleted_label ?? "A rule")} (deleted)`;
  return (
    <Link prefetch={false} href={ruleAddress(policyId, row.rule_id)} className="hover:underline">
      {ruleName(row.rule_label)}
    </Link>
  );
}

/** A row for each rule. Where room is short, its days wrap onto a line of their own. */
export function ShadowTable({ report }: { report: ShadowView }): ReactNode {
  const { policy_id, days } = report;
  return (
    <ul aria-label="What each rule would have done" className="divide-y border-t">
      {report.rules.map((row) => (
        <li
          key={`${row.rule_id} ${row.verdict}`}
          className="flex flex-wrap items-center gap-x-6 gap-y-2 px-4 py-3"
        >
          <div className="min-w-0 flex-[3] basis-52">
            <p className="font-medium wrap-anywhere">
              <RuleName policyId={policy_id} row={row} />
            </p>
            <p className="mt-1 text-[13px] text-muted">
              Would have <VerdictBadge verdict={row.verdict} />{" "}
              <Link
                prefetch={false}
                className="link"
                href={withParams("/events", {
                  policy_id,
                  ...(row.rule_id === null ? { rule_id: "none" } : { rule_ids: row.rule_ids.join(",") }),
                  shadow_verdict: row.verdict,
                  since: days[0],
                })}
              >
                {countOf(row.calls)}
              </Link>
            </p>
          </div>
          <dl className="grid flex-[2] basis-80 grid-cols-7 gap-1 text-center tabular-nums">
            {days.map((day, index) => (
              <div
                key={day}
                title={day}
                className={`rounded-md py-1 ${row.per_day[index] ? "bg-sunken" : ""}`}
              >
                <dt className="text-[11px] text-muted">{weekday.format(new Date(day))}</dt>
                <dd className={row.per_day[index] ? "text-[13px] font-semibold" : "text-[13px] text-muted"}>
                  {row.per_day[index]?.toLocaleString()}
                </dd>
              </div>
            ))}
          </dl>
        </li>
      ))}
    </ul>
  );
}
