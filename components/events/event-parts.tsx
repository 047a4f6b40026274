import Link from "next/link";
import type { ReactNode } from "react";
import { useViewer } from "@/components/data/viewer";
import { AgentText } from "@/components/ui/agent-text";
import { reasonInWords } from "@/components/ui/api-wording";
import { VerdictBadge } from "@/components/ui/verdict-badge";
import { DONE } from "@/components/ui/verdict-wording";
import type { EventView } from "@/lib/features/events/view";

type Props = { event: EventView };

export function EventTool({ event }: Props): ReactNode {
  return (
    <code className="text-[13px] font-medium">
      <AgentText text={event.tool_name} />
    </code>
  );
}

export function EventVerdict({ event }: Props): ReactNode {
  return (
    <span className="inline-flex flex-wrap items-center gap-x-2 gap-y-0.5 align-top">
      <VerdictBadge verdict={event.reason_code === "approved_with_edits" ? "edited" : event.verdict} />
      {event.shadow_verdict && (
        <span className="text-xs whitespace-nowrap text-muted">would be {DONE[event.shadow_verdict]}</span>
      )}
    </span>
  );
}

export function EventReason({ event }: Props): ReactNode {
  const { may } = useViewer();
  return (
    <span className="text-[13px] text-muted">
      <AgentText text={reasonInWords(event.reason)} />{" "}
      {event.approval_id && may("approvals:read") && (
        <Link prefetch={false} href={`/approvals/${event.approval_id}`} className="link whitespace-nowrap">
          Open approval
        </Link>
      )}
    </span>
  );
}
