import clsx from "clsx";
import { Activity } from "lucide-react";
import type { ReactNode } from "react";
import type { Params } from "@/components/data/api";
import { usePagedList } from "@/components/data/use-paged-list";
import { MakeRuleLink } from "@/components/policies/coverage/make-rule-link";
import { AgentText } from "@/components/ui/agent-text";
import { TONES } from "@/components/ui/badge";
import { Empty, Paged } from "@/components/ui/states";
import { formatExact, RelativeTime } from "@/components/ui/time";
import { VERDICT_BADGES } from "@/components/ui/verdict-badge";
import type { EventView } from "@/lib/features/events/view";
import { EventReason, EventTool, EventVerdict } from "./event-parts";

const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "medium" });

function Step({ event, previous }: { event: EventView; previous?: EventView }): ReactNode {
  const { tone = "neutral", icon: Icon = Activity } = VERDICT_BADGES[event.verdict] ?? {};
  return (
    <li className="group flex gap-3">
      <div className="flex flex-col items-center">
        <Icon className={clsx("size-7 shrink-0 rounded-full p-1.5", TONES[tone])} />
        <div className="w-px flex-1 bg-line group-last:hidden" />
      </div>
      <div className="min-w-0 flex-1 pb-4 group-last:pb-0">
        <div className="flex min-h-7 flex-wrap items-center gap-x-2">
          <EventTool event={event} />
          <EventVerdict event={event} />
          <span className="text-[13px] text-muted tabular-nums max-sm:w-full max-sm:text-xs sm:ml-auto">
            <RelativeTime at={event.at} /> ·{" "}
            <time dateTime={event.at} title={formatExact(event.at)}>
              {clock.format(new Date(event.at))}
            </time>
          </span>
        </div>
        <div className="-mr-2 flex flex-wrap items-baseline justify-end gap-x-3">
          <p className="min-w-0 flex-1 basis-56 text-[13px] text-muted wrap-anywhere">
            {event.key_id !== previous?.key_id && `Key ${event.key_name} · `}
            {event.cost_cents !== null && `${event.cost_cents}¢ · `}
            <EventReason event={event} />
          </p>
          <MakeRuleLink from="call" source={event} />
        </div>
      </div>
    </li>
  );
}

/** One run's calls in the order that they came. */
export function RunTimeline({ filters }: { filters: Params & { agent_run_id: string } }): ReactNode {
  const list = usePagedList<EventView>(["events"], "firewall/events", { ...filters, order: "asc" });
  return (
    <Paged list={list} empty={<Empty icon={Activity} title="No call matches" />}>
      {(events) => (
        <section aria-label="Run timeline" className="card p-4">
          <h2 className="mb-4 text-[15px] font-semibold">
            Run{" "}
            <code>
              <AgentText text={filters.agent_run_id} />
            </code>{" "}
            <span className="text-[13px] font-normal text-muted">oldest first</span>
          </h2>
          <ol>
            {events.map((event, index) => (
              <Step key={event.id} event={event} previous={events[index - 1]} />
            ))}
          </ol>
        </section>
      )}
    </Paged>
  );
}
