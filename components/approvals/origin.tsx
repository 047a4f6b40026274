import type { ReactNode } from "react";
import { AgentText } from "@/components/ui/agent-text";
import type { ApprovalView } from "@/lib/features/approvals/view";

/** Who is calling. */
export function Origin({ approval }: { approval: ApprovalView }): ReactNode {
  const parts = Object.entries({
    key: approval.key_name,
    agent: approval.agent_id,
    skill: approval.skill_name,
    run: approval.agent_run_id,
    session: approval.source === "lynx" ? approval.conversation_id : null,
    args: `${approval.args_hash.slice(0, 8)}…`,
  });
  return (
    <p className="flex min-w-0 flex-wrap gap-x-3 gap-y-0.5 text-xs text-muted">
      {parts.map(
        ([label, text]) =>
          text && (
            <span key={label} className={label === "args" ? "max-sm:hidden" : undefined}>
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
