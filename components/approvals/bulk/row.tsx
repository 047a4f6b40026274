import clsx from "clsx";
import Link from "next/link";
import type { ReactNode } from "react";
import { AgentText } from "@/components/ui/agent-text";
import { TONES, type Tone } from "@/components/ui/badge";
import { RelativeTime } from "@/components/ui/time";
import type { BulkResult } from "@/lib/features/approvals/bulk";
import type { ApprovalView } from "@/lib/features/approvals/view";
import { endPhrase, inWords, type Phrase } from "@/lib/features/approvals/wording";
import { CallDetails } from "../call-details";
import { useHasUnsentEdits } from "../edits/use-edits";
import { PhraseText } from "../ending";
import { Origin } from "../origin";
import { OutOfSight } from "../out-of-sight";
import { useSlot } from "../use-slot";
import type { Slot } from "../use-steady-queue";
import { STATES } from "../wording";

interface RowProps {
  slot: Slot;
  /** False where the row above was held for the same reason. */
  explained: boolean;
  result?: BulkResult;
  ticked: boolean;
  onTick: (ticked: boolean) => void;
}

function statusOf(
  approval: ApprovalView,
  isBeingEdited: boolean,
  result?: BulkResult,
): { phrase: Phrase; tone: Tone } | null {
  const late = result !== undefined && "approval" in result && result.already_resolved;
  if (approval.state !== "pending")
    return {
      phrase: endPhrase(approval, late),
      tone: late || approval.ended_reason ? "warn" : STATES[approval.state].tone,
    };
  if (result && "error" in result) return { phrase: [`Not decided: ${result.error.message}`], tone: "bad" };
  if (isBeingEdited) return { phrase: ["Has unsent edits"], tone: "warn" };
  return approval.voted ? { phrase: ["You have voted"], tone: "accent" } : null;
}

export function Row({ slot, explained, result, ticked, onTick }: RowProps): ReactNode {
  const decided = result && "approval" in result ? result.approval : undefined;
  const hasEnded = decided && decided.state !== "pending";
  const approval = useSlot(hasEnded ? { approval: decided, departed: true } : slot);
  const hasUnsentEdits = useHasUnsentEdits();
  if (!approval)
    return (
      <li className="px-4 py-3 sm:px-5">
        <OutOfSight />
      </li>
    );
  const status = statusOf(approval, hasUnsentEdits(approval.id), result);
  return (
    <li
      data-row={approval.id}
      tabIndex={-1}
      className="grid scroll-mt-28 grid-cols-[auto_minmax(0,1fr)] gap-x-2.5 -outline-offset-2 px-4 py-3 sm:px-5"
    >
      <input
        type="checkbox"
        aria-label={`Select ${approval.tool_name} ${approval.args_hash.slice(0, 8)}`}
        className="mt-1 size-4 accent-solid"
        checked={ticked}
        disabled={slot.departed}
        onChange={({ target }) => onTick(target.checked)}
      />
      <div className="flex flex-col gap-2">
        <div className="flex items-center justify-between gap-3">
          <Link
            prefetch={false}
            href={`/approvals/${approval.id}`}
            className="max-w-1/2 shrink-0 font-mono font-semibold hover:underline"
          >
            <AgentText text={approval.tool_name} />
          </Link>
          <p
            title={status ? inWords(status.phrase) : undefined}
            className={clsx(
              "truncate rounded-md px-1.5 **:whitespace-nowrap text-[13px]/6",
              status ? `font-medium ${TONES[status.tone]}` : "text-muted",
            )}
          >
            {status ? <PhraseText phrase={status.phrase} /> : <RelativeTime at={approval.created_at} />}
          </p>
        </div>
        <CallDetails approval={approval} explained={explained} />
        <Origin approval={approval} />
      </div>
    </li>
  );
}
