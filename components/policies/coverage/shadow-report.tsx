"use client";
import { ShieldCheck } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/components/data/api";
import { useAction } from "@/components/data/use-action";
import { useResource } from "@/components/data/use-resource";
import { Button } from "@/components/ui/button";
import { ErrorNotice } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import { countOf, DONE } from "@/components/ui/verdict-wording";
import type { ShadowView } from "@/lib/features/policies/shadow-report";
import type { PolicyView } from "@/lib/features/policies/view";
import { useMayEdit } from "../use-may-edit";
import { ShadowTable } from "./shadow-table";

const utcDay = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric", timeZone: "UTC" });

function summary({ calls, days, rules }: ShadowView): string {
  const period = `since ${utcDay.format(new Date(days[0] ?? 0))} (UTC)`;
  if (calls === 0)
    return `No calls are recorded in shadow mode ${period}. Counts appear here as agents call.`;
  const parts = (["pending_approval", "deny", "sanitize"] as const).flatMap((verdict) => {
    const total = rules.reduce((sum, row) => sum + (row.verdict === verdict ? row.calls : 0), 0);
    return total > 0 ? `${DONE[verdict]} ${total.toLocaleString()}` : [];
  });
  const outcome = new Intl.ListFormat("en-GB").format(parts) || "stopped none";
  return `Of ${countOf(calls)} recorded in shadow mode ${period}, it would have ${outcome}.`;
}

/** What a policy in shadow mode would have done, and the button that enforces it. */
export function ShadowReport({ policy }: { policy: PolicyView }): ReactNode {
  const writes = useMayEdit(policy);
  const query = useResource<ShadowView>(["events", "config"], "firewall/shadow", { policy_id: policy.id });
  const enforce = useAction(() =>
    api.put(`firewall/policies/${policy.id}`, { shadow_mode: false, version: policy.version }),
  );
  return (
    <Loaded query={query}>
      {(report) => (
        <section aria-label={`Shadow report for ${policy.name}`} className="card">
          <div className="flex flex-wrap items-center gap-3 p-4">
            <div className="min-w-0 flex-1 basis-60">
              <h2 className="text-[15px] font-semibold wrap-anywhere">{policy.name} is in shadow mode</h2>
              <p className="mt-0.5 text-muted">
                {summary(report)} {!policy.enabled && "The policy is disabled, so it judges nothing now."}
              </p>
            </div>
            {writes && (
              <Button variant="primary" disabled={enforce.isPending} onClick={() => enforce.mutate()}>
                <ShieldCheck /> Enforce
              </Button>
            )}
            <div className="w-full empty:hidden">
              <ErrorNotice error={enforce.error} />
            </div>
          </div>
          {report.rules.length > 0 && <ShadowTable report={report} />}
        </section>
      )}
    </Loaded>
  );
}
