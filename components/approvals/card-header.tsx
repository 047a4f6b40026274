import clsx from "clsx";
import Link from "next/link";
import type { ReactNode } from "react";
import { AgentText } from "@/components/ui/agent-text";
import { Badge } from "@/components/ui/badge";
import { RelativeTime, useClock } from "@/components/ui/time";
import type { ApprovalView } from "@/lib/features/approvals/view";

const SOON_MS = 5 * 60_000;
const QUIET_MS = 10 * 60_000;

/** Whatever changes while a card is on screen sits on a line that cannot wrap. */
export function CardHeader({ approval }: { approval: ApprovalView }): ReactNode {
  const soon = useClock((now) => Date.parse(approval.expires_at) - now < SOON_MS);
  const approvals =
    approval.votes.filter(({ decision }) => decision === "approved").length - approval.lapsed_voters.length;
  return (
    <div className="flex items-baseline justify-between gap-x-2 sm:gap-x-4">
      <div className="flex min-w-0 flex-wrap items-center gap-2">
        <h2 className="font-mono text-[15px] font-semibold">
          <Link prefetch={false} href={`/approvals/${approval.id}`} className="hover:underline">
            <AgentText text={approval.tool_name} />
          </Link>
        </h2>
        {approval.is_test && <Badge>Test call</Badge>}
        {approval.approvals_required > 1 && (
          <Badge tone="accent">
            {approvals} of {approval.approvals_required} approvals
          </Badge>
        )}
      </div>
      <p className="w-32 shrink-0 text-right text-xs whitespace-nowrap text-muted sm:w-64 sm:text-[13px]">
        {approval.state === "pending" ? (
          <>
            <span className="max-sm:hidden">
              waiting <RelativeTime at={approval.created_at} as="span" /> ·{" "}
            </span>
            <span className={clsx(soon && "font-medium text-warn")}>
              expires <RelativeTime at={approval.expires_at} as="future" />
            </span>
          </>
        ) : (
          <>
            held <RelativeTime at={approval.created_at} />
          </>
        )}
      </p>
    </div>
  );
}

export function CardActivity({ approval }: { approval: ApprovalView }): ReactNode {
  const asked = approval.last_asked_at ?? approval.created_at;
  const quiet = useClock((now) => now - Date.parse(asked) > QUIET_MS) && approval.state === "pending";
  return (
    <p className="shrink-0 whitespace-nowrap sm:w-72 sm:text-right">
      {approval.rule_changed && (
        <>
          <span className="font-medium text-warn">rule has changed</span> ·{" "}
        </>
      )}
      {quiet ? (
        <span className="font-medium text-warn">
          agent silent for <RelativeTime at={asked} as="span" />
        </span>
      ) : (
        <>
          agent last asked <RelativeTime at={asked} />
        </>
      )}
    </p>
  );
}
