import { useQuery } from "@tanstack/react-query";
import { api } from "@/components/data/api";
import type { ApprovalView } from "@/lib/approvals/view";
import type { Slot } from "./use-steady-queue";

/** A slot's approval, read again once it has left the list, to tell what became of it. */
export function useSlot({ approval, departed }: Slot): ApprovalView {
  const { data: ended } = useQuery({
    queryKey: ["ended", approval.id],
    queryFn: () => api.get<ApprovalView>(`firewall/approvals/${approval.id}`),
    // Once it has ended, nothing that the card shows can change.
    enabled: ({ state }) => departed && (state.data ?? approval).state === "pending",
    meta: { topics: ["approvals"] },
  });
  return (departed && approval.state === "pending" && ended) || approval;
}
