"use client";
import { useState, type ReactNode } from "react";
import { Button, type ButtonProps } from "./button";
import { FormDialog } from "./dialog";

export function DialogButton({
  dialog,
  ...button
}: ButtonProps & { dialog: (close: () => void) => ReactNode }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button aria-haspopup="dialog" {...button} onClick={() => setOpen(true)} />
      {open && dialog(() => setOpen(false))}
    </>
  );
}

interface ConfirmProps {
  /** The verb, on both buttons. */
  label: string;
  title: string;
  description: string;
  onConfirm: () => Promise<unknown>;
}

/** A row's destructive action. */
export function ConfirmButton({ label, onConfirm, ...text }: ConfirmProps): ReactNode {
  return (
    <DialogButton
      variant="ghost"
      size="small"
      dialog={(close) => (
        <FormDialog {...text} submit={label} variant="danger" onSubmit={onConfirm} onClose={close} />
      )}
    >
      {label}
    </DialogButton>
  );
}
