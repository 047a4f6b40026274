import { useQuery } from "@tanstack/react-query";
import { SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/components/data/api";
import { usePagedList } from "@/components/data/use-paged-list";
import { Button } from "@/components/ui/button";
import { Empty, Paged } from "@/components/ui/states";
import type { ApprovalView } from "@/lib/approvals/view";
import { ApprovalCard } from "./approval-card";
import { useSteadyQueue, type Slot } from "./use-steady-queue";

function SlotCard({ approval, departed }: Slot): ReactNode {
  const { data: ended } = useQuery({
    queryKey: ["ended", approval.id],
    queryFn: () => api.get<ApprovalView>(`firewall/approvals/${approval.id}`),
    // Once it has ended, nothing that the card shows can change.
    enabled: ({ state }) => departed && (state.data?.state ?? "pending") === "pending",
    meta: { topics: ["approvals"] },
  });
  return <ApprovalCard approval={(departed && ended) || approval} />;
}

interface QueueProps {
  search: string;
  /** Drawn when nothing is pending. */
  welcome: ReactNode;
}

export function Queue({ search, welcome }: QueueProps): ReactNode {
  const [queue, clear] = useSteadyQueue(
    usePagedList<ApprovalView>(["approvals", "config"], "firewall/approvals", {
      state: "pending",
      q: search,
    }),
  );
  const empty = search ? (
    <Empty
      icon={SearchX}
      title="No pending approval matches"
      description="The search covers tools, agents, runs and conversations."
    />
  ) : (
    welcome
  );

  return (
    <Paged list={queue} empty={empty}>
      {(slots) => (
        <>
          {slots.map((slot) => (
            <SlotCard key={slot.approval.id} {...slot} />
          ))}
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
