import Link from "next/link";
import type { ReactNode } from "react";
import { CallContext } from "@/components/arguments/call-context";
import { HeldBecause } from "@/components/arguments/held-because";
import { RecalledFacts } from "@/components/arguments/recalled";
import { ShownArgs } from "@/components/arguments/shown-args";
import { useViewer } from "@/components/data/viewer";
import { AgentText } from "@/components/ui/agent-text";
import { Notice } from "@/components/ui/notice";
import type { ApprovalView } from "@/lib/features/approvals/view";
import { EditedCall } from "./edits/edited-call";
import { Votes } from "./votes";

/** All that a reviewer reads before deciding. Without `explained`, the rule's part is left to the row above. */
export function CallDetails({
  approval,
  explained = true,
}: {
  approval: ApprovalView;
  explained?: boolean;
}): ReactNode {
  const mayOpenRule = useViewer().may("policies:read");
  return (
    <>
      {approval.may_have_run && (
        <Notice tone="warn">
          This call may already have run: the agent used{" "}
          {approval.previous_approval_id ? (
            <Link prefetch={false} href={`/approvals/${approval.previous_approval_id}`} className="underline">
              an earlier approval
            </Link>
          ) : (
            "an earlier approval"
          )}{" "}
          for it.
        </Notice>
      )}
      {explained && <HeldBecause reason={approval.held_because} rule={approval.rule_label} />}
      {approval.recalled && <RecalledFacts recalled={approval.recalled} />}
      <EditedCall approval={approval}>
        <ShownArgs approval={mayOpenRule ? approval : { ...approval, policy_id: null }} />
      </EditedCall>
      {approval.shown_context && <CallContext shown={approval.shown_context} />}
      {approval.justification && (
        <p className="overflow-hidden border-l-2 border-edge pl-3 text-[13px]">
          <span className="text-muted">The agent claims: </span>
          <AgentText text={approval.justification} />
        </p>
      )}
      {explained && approval.notes && (
        <p className="border-l-2 border-accent pl-3 text-[13px]">
          <span className="text-muted">Note on the rule: </span>
          <AgentText text={approval.notes} />
        </p>
      )}
      <Votes approval={approval} />
    </>
  );
}
