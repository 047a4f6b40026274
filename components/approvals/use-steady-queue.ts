import { useCallback, useEffect, useState } from "react";
import { useAwaitsDiffs } from "@/components/arguments/diff/use-differ";
import type { PagedList } from "@/components/data/use-paged-list";
import type { ApprovalView } from "@/lib/features/approvals/view";

export interface Slot {
  approval: ApprovalView;
  /** No longer in the server's list; `approval` is how it was last seen. */
  departed: boolean;
}

function merge(slots: Slot[], listed: ApprovalView[]): Slot[] {
  const merged = new Map(slots.map(({ approval }) => [approval.id, { approval, departed: true }]));
  for (const approval of listed) merged.set(approval.id, { approval, departed: false });
  return [...merged.values()];
}

/**
 * Gives each approval a place that it keeps: new ones join at the end, and those that leave the
 * list stay until the reviewer clears them or turns to another tab with nothing unfinished here.
 * The number counts those clearings.
 */
export function useSteadyQueue(list: PagedList<ApprovalView>): [PagedList<Slot>, () => void, number] {
  const listed = useAwaitsDiffs(list.data) ? undefined : list.data;
  const [state, setState] = useState<{ round: number; listed?: ApprovalView[]; slots?: Slot[] }>({
    round: 0,
  });
  if (listed && listed !== state.listed)
    setState({ ...state, listed, slots: merge(state.slots ?? [], listed) });
  const clear = useCallback(() => setState(({ round }) => ({ round: round + 1 })), []);

  useEffect(() => {
    const onHide = (): void => {
      const unfinished = document.querySelector("[data-unsent], [role=dialog]");
      if (document.hidden && !unfinished) clear();
    };
    document.addEventListener("visibilitychange", onHide);
    return () => document.removeEventListener("visibilitychange", onHide);
  }, [clear]);
  return [{ ...list, data: state.slots }, clear, state.round];
}
