"use client";
import clsx from "clsx";
import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import { useReducer, useState, type ReactNode } from "react";
import { RunningActions } from "@/components/data/use-action";
import { Button } from "./button";

export interface DialogProps {
  title: ReactNode;
  description?: ReactNode;
  onClose: () => void;
  wide?: boolean;
  /** Gets the focus back. By default, what had it when the dialog opened. */
  opener?: Element | null;
  children?: ReactNode;
}

/**
 * Open for as long as it is rendered. A click outside does not close it, so nothing typed is lost. Nor does
 * anything else while an action in it runs, since that would go on unseen.
 */
export function Dialog({
  title,
  description,
  onClose,
  wide,
  opener: given,
  children,
}: DialogProps): ReactNode {
  const [opener] = useState(() => given ?? document.activeElement);
  const [actions, countAction] = useReducer((count: number, change: number) => count + change, 0);
  const busy = actions > 0;
  return (
    <Radix.Root open onOpenChange={() => busy || onClose()}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-40 flex items-start justify-center overflow-y-auto bg-scrim p-4 pt-[10vh]">
          <Radix.Content
            {...(description ? {} : { "aria-describedby": undefined })}
            onInteractOutside={(event) => event.preventDefault()}
            onCloseAutoFocus={() => opener instanceof HTMLElement && opener.focus({ preventScroll: true })}
            className={clsx(
              "card relative w-full min-w-0 p-5 shadow-xl outline-none",
              wide ? "max-w-2xl" : "max-w-md",
            )}
          >
            <Radix.Title className="pr-8 text-base font-semibold wrap-anywhere">{title}</Radix.Title>
            {description && (
              <Radix.Description className="mt-1 text-muted wrap-anywhere">{description}</Radix.Description>
            )}
            <RunningActions value={countAction}>
              <div className="mt-4">{children}</div>
            </RunningActions>
            <Button
              variant="ghost"
              size="small"
              aria-label="Close"
              className="absolute top-4 right-3"
              disabled={busy}
              onClick={onClose}
            >
              <X />
            </Button>
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}
