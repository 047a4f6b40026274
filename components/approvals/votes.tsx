import clsx from "clsx";
import { Ban, Users } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Person } from "@/components/ui/person";
import { describeDemand } from "@/lib/engine/sentence";
import type { ApprovalView } from "@/lib/features/approvals/view";
import { Escalations, escalationsIn } from "./escalations";

/** Who must approve, who has, and why this member may not. Room is kept for what comes and goes. */
export function Votes({ approval }: { approval: ApprovalView }): ReactNode {
  const { demands, votes, lapsed_voters, cannot_approve } = approval;
  const pending = approval.state === "pending";
  const [wasPending] = useState(pending);
  const [escalates] = useState(escalationsIn(approval.steps).length > 0);
  if (demands.length === 0 && !escalates) return null;
  const needed = demands.map(describeDemand).join(", and ");
  const approvers = votes.filter(({ decision }) => decision === "approved");
  return (
    <div
      role="group"
      aria-label="Votes"
      className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-2 gap-y-1 rounded-lg border px-3 py-2 text-[13px]"
    >
      {demands.length > 0 && (
        <>
          <Users className="mt-0.5 size-4 text-muted" />
          <div>
            <p
              data-longest={`Needed ${needed}.`}
              className="grid wrap-anywhere after:invisible after:col-start-1 after:row-start-1 after:content-[attr(data-longest)]"
            >
              <span className="col-start-1 row-start-1">
                {pending ? "Needs" : "Needed"} {needed}.
              </span>
            </p>
            {(approval.approvals_required > 1 || demands.length > 1) && (
              <p className="text-muted max-sm:min-h-[2lh]">
                {approvers.length === 0
                  ? `No votes${pending ? " yet" : ""}.`
                  : `Votes${pending ? " so far" : ""}: `}
                {approvers.map(({ by, reason }, index) => {
                  const lapsed = lapsed_voters.includes(by.member_id ?? 0);
                  return (
                    <span key={by.member_id} title={reason ?? undefined}>
                      {index > 0 && ", "}
                      <span className={clsx(lapsed ? "line-through" : "font-medium text-ink")}>
                        <Person {...by} />
                      </span>
                      {lapsed && " (no longer counts)"}
                    </span>
                  );
                })}
              </p>
            )}
          </div>
        </>
      )}
      <Escalations approval={approval} />
      {cannot_approve && wasPending && (
        <div className={clsx("contents", !pending && "invisible")}>
          <Ban className="mt-0.5 size-4 text-warn" />
          <p className="font-medium text-warn wrap-anywhere">{cannot_approve}</p>
        </div>
      )}
    </div>
  );
}
