import { CheckCheck, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { usePagedList } from "@/components/data/use-paged-list";
import { Button } from "@/components/ui/button";
import { Empty, Paged } from "@/components/ui/states";
import type { ApprovalView } from "@/lib/features/approvals/view";
import { ApprovalCard } from "./approval-card";
import { GROUPINGS, Groups } from "./bulk/groups";
import { OutOfSight } from "./out-of-sight";
import { useCardKeys } from "./use-card-keys";
import { useSlot } from "./use-slot";
import { useSteadyQueue, type Slot } from "./use-steady-queue";

/** A list kept from an earlier visit would bring back cards that have been decided since. */
const UNCACHED = { refetchOnMount: true, gcTime: 0 };

function SlotCard(slot: Slot): ReactNode {
  const approval = useSlot(slot, true);
  return approval ? <ApprovalCard approval={approval} /> : <OutOfSight />;
}

interface QueueProps {
  filters: { q: string; mine: string; group: string };
  /** Drawn when nothing is pending. */
  welcome: ReactNode;
}

export function Queue({ filters: { q, mine, group }, welcome }: QueueProps): ReactNode {
  const grouping = Object.hasOwn(GROUPINGS, group) ? GROUPINGS[group] : undefined;
  const params = {
    state: "pending",
    q,
    waiting_for_me: mine && "true",
    limit: grouping && 200,
    brief: "true",
    lead_up: grouping ? undefined : "true",
  };
  const [queue, clear, round] = useSteadyQueue(
    usePagedList<ApprovalView>(["approvals", "config"], "firewall/approvals", params, UNCACHED),
  );
  useCardKeys(queue);
  const empty = q ? (
    <Empty
      icon={SearchX}
      title="No pending approval matches"
      description="The search covers tools, agents, runs and conversations."
    />
  ) : mine ? (
    <Empty
      icon={CheckCheck}
      title="Nothing is waiting for you"
      description="Holds that you have voted on, or cannot approve, are hidden."
    />
  ) : (
    welcome
  );

  return (
    <Paged list={queue} empty={empty}>
      {(slots) => (
        <>
          {grouping ? (
            <Groups round={round} slots={slots} grouping={grouping} />
          ) : (
            slots.map((slot) => <SlotCard key={slot.approval.id} {...slot} />)
          )}
          {slots.some(({ departed }) => departed) && (
            <Button variant="ghost" size="small" className="self-center" onClick={clear}>
              Clear decided cards
            </Button>
          )}
        </>
      )}
    </Paged>
  );
}
