import clsx from "clsx";
import { Check, X } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Button, type ButtonProps } from "@/components/ui/button";
import { Input } from "@/components/ui/field";
import { DecisionResult } from "./decision-result";
import { GrantButton } from "./grant-button";
import { CHORD_KEYS, ignorePress, isSecondClick, useAim, type Aim } from "./intent";
import { mayDecide, type Deciding, type Decision } from "./use-decision";

interface BarProps {
  deciding: Deciding;
  onPress: (decision: Decision, aim: Aim) => void;
  focusCard: () => void;
}

function DecideButton({
  decision,
  deciding: { approval, busy },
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
      disabled={busy || !mayDecide(approval, decision)}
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
  const { approval, reason, setReason } = deciding;
  const pending = approval.state === "pending";
  const [hasControls] = useState(pending || reason !== "");
  const [offersGrant] = useState(pending && approval.grantable);
  const [typing, setTyping] = useState(false);
  const unsent = !pending && (typing || reason !== "");

  return (
    <div className="relative border-t">
      {hasControls && (
        <div className={clsx("grid grid-cols-2 gap-2 px-4 py-3 sm:flex sm:px-5", !pending && "invisible")}>
          <Input
            aria-label={unsent ? "Reason (not sent)" : "Reason"}
            title={unsent ? "Your reason was not sent" : undefined}
            data-unsent={unsent || undefined}
            placeholder={pending ? "Reason (optional)" : undefined}
            maxLength={2000}
            readOnly={!pending}
            className={clsx(
              "col-span-2 sm:mr-2",
              unsent && "visible border-dashed text-muted sm:mr-auto sm:max-w-[36%]",
            )}
            value={reason}
            onChange={(event) => setReason(event.target.value)}
            onFocus={() => setTyping(true)}
            onBlur={() => setTyping(false)}
            onKeyDown={(event) => event.key === "Escape" && focusCard()}
          />
          {offersGrant && <GrantButton deciding={deciding} />}
          <DecideButton decision="rejected" {...{ deciding, onPress }}>
            <X /> Reject
          </DecideButton>
          <DecideButton decision="approved" variant="primary" className="sm:w-28" {...{ deciding, onPress }}>
            <Check /> {approval.voted ? "Voted" : "Approve"}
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
  );
}
