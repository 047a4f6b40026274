import clsx from "clsx";
import type { ReactNode } from "react";
import { AgentText } from "@/components/ui/agent-text";
import { formatExact, RelativeTime } from "@/components/ui/time";
import type { ApprovalView } from "@/lib/features/approvals/view";
import { deciderPhrase, decisionPhrase, ENDINGS, type Phrase } from "@/lib/features/approvals/wording";
import { PhraseText, useLapsed } from "./ending";
import { STATES } from "./wording";

interface Step {
  title: string | Phrase;
  at?: string | null;
  note?: string | null;
  /** A step still to come, with its deadline. */
  until?: string | null;
}

function* stepsOf(approval: ApprovalView, lapsed: boolean): Generator<Step> {
  const { state, outcome, ended_reason } = approval;
  yield { title: "Held", at: approval.created_at };
  if (approval.notified_at) yield { title: "Notified", at: approval.notified_at };
  for (const vote of approval.approvals_required > 1 ? approval.votes : []) {
    yield {
      title: ["Vote from ", ...deciderPhrase(vote.by, vote.via), `: ${STATES[vote.decision].label}`],
      at: vote.at,
      note: vote.reason,
    };
  }
  if (state === "pending") return yield { title: "Waiting for a decision", until: approval.expires_at };

  const timedOut = ended_reason === "timeout" ? approval.expires_at : null;
  yield {
    title: decisionPhrase(approval),
    at: approval.decided_at ?? timedOut,
    note: approval.decision_reason,
  };
  if (state !== "approved") return;

  if (approval.claimed_at) yield { title: "Claimed by the agent", at: approval.claimed_at };
  else if (approval.claimable && !lapsed)
    yield { title: "Waiting for the agent to retry", until: approval.use_by };
  else if (approval.use_by)
    yield {
      title: `Never claimed: ${ended_reason ? ENDINGS[ended_reason] : "the agent did not retry in time"}`,
    };
  if (outcome)
    yield { title: `The agent reports that it ${outcome.status}`, at: outcome.at, note: outcome.summary };
}

export function Timeline({ approval }: { approval: ApprovalView }): ReactNode {
  const lapsed = useLapsed(approval);
  return (
    <ol className="card py-4 pr-4 pl-5">
      {[...stepsOf(approval, lapsed)].map(({ title, at, note, until }, index) => (
        <li key={index} className="relative border-l border-edge pb-4 pl-4 last:border-transparent last:pb-0">
          <span
            className={clsx(
              "absolute top-0 -left-[5.5px] size-2.5 rounded-full border-2",
              until ? "border-edge bg-surface" : "border-accent bg-accent",
            )}
          />
          <div className="-translate-y-1">
            <p className="font-medium">
              <PhraseText phrase={[title].flat()} />
            </p>
            {note && (
              <p className="text-[13px]">
                <AgentText text={note} />
              </p>
            )}
            <p className="text-xs text-muted">
              {at && formatExact(at)}
              {until && (
                <>
                  Expires <RelativeTime at={until} as="future" />
                </>
              )}
            </p>
          </div>
        </li>
      ))}
    </ol>
  );
}
