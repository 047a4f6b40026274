import clsx from "clsx";
import { Check, X } from "lucide-react";
import { useRef, useState, type MouseEvent, type ReactNode } from "react";
import { AgentText } from "@/components/ui/agent-text";
import { TONES } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Input } from "@/components/ui/field";
import { GrantButton } from "./grant-button";
import type { Deciding } from "./use-decision";
import { describeEnd, STATES } from "./wording";

/** The second half of a double click was aimed at whatever was here before. */
const isFirstClick = (event: MouseEvent): boolean => event.detail < 2;

function Result({ approval, late }: Deciding): ReactNode {
  const { icon: Icon, tone } = STATES[approval.state];
  return (
    <div
      className={clsx(
        "flex h-full items-center gap-2 rounded-b-[11px] px-4 py-2 sm:px-5",
        TONES[late ? "warn" : tone],
      )}
    >
      <Icon className="size-4 shrink-0" />
      <p className="line-clamp-2">
        <span className="font-medium">
          <AgentText text={describeEnd(approval, late)} />
        </span>
        {approval.decision_reason && (
          <>
            {" "}
            · <AgentText text={approval.decision_reason} />
          </>
        )}
      </p>
    </div>
  );
}

/** The result is laid over the controls, so that a decision never changes the card's height. */
export function DecisionBar({
  deciding,
  focusCard,
}: {
  deciding: Deciding;
  focusCard: () => void;
}): ReactNode {
  const { approval, reason, setReason, decide, busy } = deciding;
  const pending = approval.state === "pending";
  const [hasControls] = useState(pending);
  const [offersGrant] = useState(approval.grantable);
  const [confirming, setConfirming] = useState(false);
  const touched = useRef(false);

  const send: Deciding["decide"] = (decision) => {
    setConfirming(false);
    focusCard();
    decide(decision);
  };
  return (
    <div className="relative border-t">
      {hasControls && (
        <div className={clsx("grid grid-cols-2 gap-2 px-4 py-3 sm:flex sm:px-5", !pending && "invisible")}>
          <Input
            aria-label="Reason"
            placeholder="Reason (optional)"
            maxLength={2000}
            className="col-span-2 sm:mr-2"
            value={reason}
            onChange={(event) => setReason(event.target.value)}
            onKeyDown={(event) => event.key === "Escape" && focusCard()}
          />
          {offersGrant && <GrantButton deciding={deciding} />}
          <Button disabled={busy} onClick={(event) => isFirstClick(event) && send("rejected")}>
            <X /> Reject
          </Button>
          <Button
            variant="primary"
            className="sm:w-28"
            disabled={busy || approval.voted || approval.cannot_approve !== null}
            onPointerDown={(event) => (touched.current = event.pointerType !== "mouse")}
            onClick={(event) =>
              isFirstClick(event) && (touched.current ? setConfirming(true) : send("approved"))
            }
          >
            <Check /> {approval.voted ? "Voted" : "Approve"}
          </Button>
        </div>
      )}
      <div role="status" className={clsx(hasControls && !pending && "absolute inset-0")}>
        {!pending && <Result {...deciding} />}
      </div>
      {confirming && pending && (
        <Dialog
          title={
            <>
              Approve <AgentText text={approval.tool_name} />?
            </>
          }
          description={`${approval.approvals_required > 1 ? "With enough votes, the agent may" : "The agent may then"} make this one call, once.`}
          onClose={() => setConfirming(false)}
        >
          <div className="grid grid-cols-2 gap-2">
            <Button onClick={() => setConfirming(false)}>Cancel</Button>
            <Button variant="primary" onClick={(event) => isFirstClick(event) && send("approved")}>
              Confirm
            </Button>
          </div>
        </Dialog>
      )}
    </div>
  );
}
