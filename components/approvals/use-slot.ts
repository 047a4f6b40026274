import { useQuery } from "@tanstack/react-query";
import { api } from "@/components/data/api";
import type { ApprovalView } from "@/lib/features/approvals/view";
import { isOutOfSight } from "./out-of-sight";
import type { Slot } from "./use-steady-queue";

/**
 * A slot's approval, read again once it has left the list, to tell what became of it. With `untilClaimed`,
 * an approved one is followed further, which would be too many requests for a long list of rows.
 * Null once the member may no longer see it.
 */
export function useSlot({ approval, departed }: Slot, untilClaimed = false): ApprovalView | null {
  const mayChange = ({ state, claimable }: ApprovalView): boolean =>
    state === "pending" || (untilClaimed && claimable);
  const { data: ended } = useQuery({
    queryKey: ["ended", approval.id],
    queryFn: () =>
      api
        .get<ApprovalView>(`firewall/approvals/${approval.id}`, { brief: "true" })
        .catch((error: unknown) => {
          if (isOutOfSight(error)) return null;
          throw error;
        }),
    enabled: ({ state }) => departed && mayChange(state.data ?? approval),
    meta: { topics: ["approvals", "config"] },
  });
  return departed && approval.state === "pending" && ended !== undefined ? ended : approval;
}
