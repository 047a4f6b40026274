import clsx from "clsx";
import { Check, Pencil, X } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Button, type ButtonProps } from "@/components/ui/button";
import { Input } from "@/components/ui/field";
import { DecisionResult } from "./decision-result";
import { EditPanel } from "./edits/edit-panel";
import { GrantButton } from "./grant-button";
import { CHORD_KEYS, ignorePress, isSecondClick, useAim, type Aim } from "./intent";
import type { Deciding, Decision } from "./use-decision";

interface BarProps {
  deciding: Deciding;
  onPress: (decision: Decision, aim: Aim) => void;
  focusCard: () => void;
}

function DecideButton({
  decision,
  deciding: { allows, busy },
  onPress,
  ...button
}: ButtonProps & Omit<BarProps, "focusCard"> & { decision: Decision }): ReactNode {
  const [aim, followPointer] = useAim();
  return (
    <Button
      {...button}
      {...followPointer}
      data-decision={decision}
      aria-keyshortcuts={`Control+${CHORD_KEYS[decision]} Meta+${CHORD_KEYS[decision]}`}
      disabled={busy || !allows(decision)}
      onKeyDown={ignorePress}
      onKeyUp={ignorePress}
      onClick={(event) => isSecondClick(event) || onPress(decision, aim())}
    />
  );
}

/**
 * The result is laid over the controls, so that a decision never changes the card's height. A reason that
 * was not sent stays beside it, with the focus, and takes the rest of the typing.
 */
export function DecisionBar({ deciding, onPress, focusCard }: BarProps): ReactNode {
  const { approval, reason, setReason, editing, busy } = deciding;
  const pending = approval.state === "pending";
  const [hasControls] = useState(pending || reason !== "");
  const [offersGrant] = useState(pending && approval.grantable);
  const [offersEdit] = useState(approval.editable_args.length > 0);
  const [hasOpenedEdit, setOpenedEdit] = useState(false);
  const [typing, setTyping] = useState(false);
  const unsent = !pending && (typing || reason !== "");

  return (
    <>
      {editing.isOpen && <EditPanel {...{ approval, editing, busy, focusCard }} autoFocus={hasOpenedEdit} />}
      <div className="relative border-t">
        {hasControls && (
          <div className={clsx("grid grid-cols-2 gap-2 px-4 py-3 sm:flex sm:px-5", !pending && "invisible")}>
            <div className="col-span-2 flex gap-2 sm:contents">
              <Input
                aria-label={unsent ? "Reason (not sent)" : "Reason"}
                title={unsent ? "Your reason was not sent" : undefined}
                data-unsent={unsent || undefined}
                placeholder={pending ? "Reason (optional)" : undefined}
                maxLength={2000}
                readOnly={!pending}
                className={clsx(
                  "sm:mr-2",
                  unsent && "visible border-dashed text-muted sm:mr-auto sm:max-w-[36%]",
                )}
                value={reason}
                onChange={(event) => setReason(event.target.value)}
                onFocus={() => setTyping(true)}
                onBlur={() => setTyping(false)}
                onKeyDown={(event) => event.key === "Escape" && focusCard()}
              />
              {offersEdit && (
                <Button
                  aria-expanded={editing.isOpen}
                  disabled={busy || editing.isOpen || approval.editable_args.length === 0}
                  onClick={() => {
                    setOpenedEdit(true);
                    editing.open();
                  }}
                >
                  <Pencil /> Edit
                </Button>
              )}
            </div>
            {offersGrant && <GrantButton deciding={deciding} />}
            <DecideButton decision="rejected" {...{ deciding, onPress }}>
              <X /> Reject
            </DecideButton>
            <DecideButton
              decision="approved"
              variant="primary"
              className={editing.isOpen ? undefined : "sm:w-28"}
              {...{ deciding, onPress }}
            >
              {editing.isOpen ? (
                "Approve with edits"
              ) : (
                <>
                  <Check /> {approval.voted ? "Voted" : "Approve"}
                </>
              )}
            </DecideButton>
          </div>
        )}
        <div
          role="status"
          className={clsx(
            "overflow-hidden rounded-b-[11px]",
            hasControls && !pending && "absolute inset-0",
            unsent && "max-sm:top-15 sm:left-2/5 sm:rounded-bl-none",
          )}
        >
          {!pending && <DecisionResult {...deciding} />}
        </div>
      </div>
    </>
  );
}
