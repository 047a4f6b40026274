"use client";
import type { ReactNode } from "react";
import { Dialog, type DialogProps } from "@/components/ui/dialog";
import { DialogButton } from "@/components/ui/dialog-button";
import { Form, type FormProps } from "./form";

export type FormDialogProps<T> = Omit<DialogProps, "children" | "opener"> & FormProps<T>;

/** A form that closes once it has succeeded. Without fields, it is a confirmation. */
export function FormDialog<T extends object>({
  title,
  description,
  onClose,
  wide,
  ...form
}: FormDialogProps<T>): ReactNode {
  return (
    <Dialog {...{ title, description, onClose, wide }}>
      <Form onCancel={onClose} onDone={onClose} {...form} />
    </Dialog>
  );
}

interface ConfirmProps {
  /** The verb, on both buttons. */
  label: string;
  title: string;
  description: ReactNode;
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
