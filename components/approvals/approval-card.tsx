import { useRef, type KeyboardEvent, type ReactNode } from "react";
import { AgentText } from "@/components/ui/agent-text";
import { ErrorNotice } from "@/components/ui/notice";
import type { ApprovalView } from "@/lib/approvals/view";
import { CallDetails } from "./call-details";
import { CardActivity, CardHeader } from "./card-header";
import { DecisionBar } from "./decision-bar";
import { shortcutOf } from "./shortcuts";
import { useDecision } from "./use-decision";

function Origin({ approval }: { approval: ApprovalView }): ReactNode {
  const parts = Object.entries({
    key: approval.key_name,
    agent: approval.agent_id,
    skill: approval.skill_name,
    run: approval.agent_run_id,
    session: approval.source === "lynx" ? approval.conversation_id : null,
    args: `${approval.args_hash.slice(0, 8)}…`,
  });
  return (
    <p className="flex min-w-0 flex-wrap gap-x-3 gap-y-1">
      {parts.map(
        ([label, text]) =>
          text && (
            <span key={label}>
              {label}{" "}
              <span className="font-mono text-ink">
                <AgentText text={text} />
              </span>
            </span>
          ),
      )}
    </p>
  );
}

export function ApprovalCard({ approval: known }: { approval: ApprovalView }): ReactNode {
  const card = useRef<HTMLElement>(null);
  const deciding = useDecision(known);
  const { approval, decide, error } = deciding;
  const focusCard = (): void => card.current?.focus({ preventScroll: true });

  const onKeyDown = (event: KeyboardEvent): void => {
    const key = shortcutOf(event.nativeEvent);
    if (event.repeat || (key !== "a" && key !== "r")) return;
    focusCard();
    decide(key === "a" ? "approved" : "rejected");
  };
  return (
    <article
      ref={card}
      tabIndex={-1}
      aria-label={approval.tool_name}
      data-approval={approval.id}
      onKeyDown={onKeyDown}
      className="card scroll-my-6 outline-none focus-within:border-accent focus-within:ring-1 focus-within:ring-accent"
    >
      <div className="flex flex-col gap-2.5 p-4 sm:px-5">
        <CardHeader approval={approval} />
        <CallDetails approval={approval} />
        <div className="flex justify-between gap-x-4 gap-y-1 text-xs text-muted max-sm:flex-col">
          <Origin approval={approval} />
          <CardActivity approval={approval} />
        </div>
      </div>
      <DecisionBar deciding={deciding} focusCard={focusCard} />
      {error && (
        <div className="px-4 py-3 sm:px-5">
          <ErrorNotice error={error} />
        </div>
      )}
    </article>
  );
}
