import clsx from "clsx";
import type { ReactNode } from "react";
import { AgentText } from "@/components/ui/agent-text";
import { formatExact, RelativeTime } from "@/components/ui/time";
import type { HoldStep } from "@/lib/features/approvals/steps";
import type { ApprovalView } from "@/lib/features/approvals/view";
import { deciderPhrase, decisionPhrase, ENDINGS, type Phrase } from "@/lib/features/approvals/wording";
import { PhraseText, useLapsed } from "./ending";
import { STATES } from "./wording";

interface Step {
  title: string | Phrase;
  at?: string | null;
  note?: string | null;
  /** A step still to come, with what happens when. */
  coming?: ["Due" | "Expires", string | null];
}

/** A queued message may yet fail, or find nobody to go to, so none is called sent. */
function describeTaken({ group, queued }: HoldStep): Step {
  if (group === null)
    return queued
      ? { title: "Reminder queued" }
      : { title: "No reminder", note: "No channel was set up to send it." };
  return {
    title: `Escalated to the group ${group}`,
    note: queued ? "A message was queued." : "No channel was set up to tell them.",
  };
}

function whilePending(approval: ApprovalView): (Step & { at: string })[] {
  const { notified_at, approvals_required, votes, steps } = approval;
  return [
    ...(notified_at ? [{ title: "Notified", at: notified_at }] : []),
    ...steps.flatMap((step) => (step.taken_at ? { ...describeTaken(step), at: step.taken_at } : [])),
    ...(approvals_required > 1 ? votes : []).map(({ by, via, decision, at, reason }) => ({
      title: ["Vote from ", ...deciderPhrase(by, via), `: ${STATES[decision].label}`],
      at,
      note: reason,
    })),
  ];
}

function* stepsOf(approval: ApprovalView, lapsed: boolean): Generator<Step> {
  const { state, outcome, ended_reason, denied_retry: denied } = approval;
  yield { title: "Held", at: approval.created_at };
  yield* whilePending(approval).sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
  if (state === "pending") {
    for (const { group, due_at } of approval.steps.filter((step) => !step.taken_at))
      yield { title: group ? `Escalation to the group ${group}` : "Reminder", coming: ["Due", due_at] };
    return yield { title: "Waiting for a decision", coming: ["Expires", approval.expires_at] };
  }

  const timedOut = ended_reason === "timeout" ? approval.expires_at : null;
  yield {
    title: decisionPhrase(approval),
    at: approval.decided_at ?? timedOut,
    note: approval.decision_reason,
  };
  if (state !== "approved") return;

  if (denied) yield { title: "The agent retried, and was denied", at: denied.at, note: denied.reason };
  if (approval.claimed_at) yield { title: "Claimed by the agent", at: approval.claimed_at };
  else if (approval.claimable && !lapsed)
    yield {
      title: denied ? "Not run. Another retry would be judged again" : "Waiting for the agent to retry",
      coming: ["Expires", approval.use_by],
    };
  else if (denied && !ended_reason) yield { title: "Never claimed" };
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
      {[...stepsOf(approval, lapsed)].map(({ title, at, note, coming }, index) => (
        <li key={index} className="relative border-l border-edge pb-4 pl-4 last:border-transparent last:pb-0">
          <span
            className={clsx(
              "absolute top-0 -left-[5.5px] size-2.5 rounded-full border-2",
              coming ? "border-edge bg-surface" : "border-accent bg-accent",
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
              {coming?.[1] && (
                <>
                  {coming[0]} <RelativeTime at={coming[1]} as="future" />
                </>
              )}
            </p>
          </div>
        </li>
      ))}
    </ol>
  );
}
