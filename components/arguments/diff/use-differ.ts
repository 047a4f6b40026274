import { useEffect, useMemo, useState } from "react";
import type { ApprovalView } from "@/lib/features/approvals/view";
import { recognise } from "../kinds/recognise";
import { onDemand } from "../on-demand";

const PATIENCE_MS = 400;

export const useDiffer = onDemand(() => import("./refine"));

const hasEdit = ({ tool_name, shown_args }: ApprovalView): boolean =>
  recognise(tool_name, shown_args ?? [])?.blocks.some(({ kind }) => kind === "edit") ?? false;

/** True for a moment while these cards' diffs load, so that they can be drawn once, at their final height. */
export function useAwaitsDiffs(approvals: ApprovalView | ApprovalView[] | undefined): boolean {
  const [gaveUp, setGaveUp] = useState(false);
  const needed = useMemo(() => [approvals ?? []].flat().some(hasEdit), [approvals]);
  const waits = useDiffer(needed) === undefined && needed && !gaveUp;
  useEffect(() => {
    if (!waits) return;
    const timer = setTimeout(() => setGaveUp(true), PATIENCE_MS);
    return () => clearTimeout(timer);
  }, [waits]);
  return waits;
}
