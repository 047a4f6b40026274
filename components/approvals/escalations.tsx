import clsx from "clsx";
import { ChevronsUp } from "lucide-react";
import { useState, type ReactNode } from "react";
import { RelativeTime } from "@/components/ui/time";
import type { HoldStep } from "@/lib/features/approvals/steps";
import type { ApprovalView } from "@/lib/features/approvals/view";

/** The first step to each group. */
export function escalationsIn(steps: HoldStep[]): HoldStep[] {
  return steps.filter(
    (step) => step.group !== null && step === steps.find(({ group }) => group === step.group),
  );
}

/** One line for each group, of a height that no later step changes. Its cells go in the grid of `Votes`. */
export function Escalations({ approval: { steps, state } }: { approval: ApprovalView }): ReactNode {
  const [planned] = useState(escalationsIn(steps));
  return planned.map(({ group, due_at }) => {
    const isTaken = steps.some((step) => step.group === group && step.taken_at);
    const isPending = state === "pending";
    return (
      <div key={group} className={clsx("contents", !isTaken && !isPending && "invisible")}>
        <ChevronsUp className={clsx("mt-0.5 size-4", isTaken ? "text-accent" : "text-muted")} />
        <p className={clsx("flex whitespace-pre", !isTaken && "text-muted")}>
          {isTaken ? !isPending && "Escalated to " : "Escalates to "}
          <span className="truncate font-medium text-ink" title={group ?? undefined}>
            {group}
          </span>
          {isTaken ? (
            isPending && " may now decide too"
          ) : (
            <span>
              {" "}
              <RelativeTime at={due_at} as="future" />
            </span>
          )}
          .
        </p>
      </div>
    );
  });
}
