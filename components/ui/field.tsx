"use client";
import clsx from "clsx";
import { createContext, use, useId, type ComponentProps, type ReactNode } from "react";

const ControlContext = createContext<{ id?: string; "aria-describedby"?: string }>({});

interface FieldProps {
  label: string;
  hint?: ReactNode;
  /** Errors and conflicts, right under the control. */
  notes?: ReactNode;
  className?: string;
  children: ReactNode;
}

/** Labels and describes the one Input, Select or Textarea inside it. */
export function Field({ label, hint, notes, className, children }: FieldProps): ReactNode {
  const id = useId();
  return (
    <div className={clsx("flex min-w-0 flex-col gap-1.5", className)}>
      <label htmlFor={id} className="font-medium">
        {label}
      </label>
      <ControlContext value={{ id, "aria-describedby": hint ? `${id}-hint` : undefined }}>
        {children}
      </ControlContext>
      {notes}
      {hint && (
        <p id={`${id}-hint`} className="text-[13px] text-muted">
          {hint}
        </p>
      )}
    </div>
  );
}

export function Input({ className, ...rest }: ComponentProps<"input">): ReactNode {
  return (
    <input autoComplete="off" {...use(ControlContext)} className={clsx("control", className)} {...rest} />
  );
}

export function Textarea({ className, ...rest }: ComponentProps<"textarea">): ReactNode {
  return <textarea {...use(ControlContext)} className={clsx("control h-auto py-2", className)} {...rest} />;
}

export function Select({ className, ...rest }: ComponentProps<"select">): ReactNode {
  return <select {...use(ControlContext)} className={clsx("control px-2", className)} {...rest} />;
}

export function Checkbox({
  label,
  hint,
  ...rest
}: ComponentProps<"input"> & { label: ReactNode; hint?: ReactNode }): ReactNode {
  return (
    <label className="flex items-start gap-2.5 py-0.5">
      <input type="checkbox" className="mt-0.5 size-4 shrink-0 accent-solid" {...rest} />
      <span>
        {label}
        {hint && <span className="block text-[13px] text-muted">{hint}</span>}
      </span>
    </label>
  );
}

export function Fieldset({ legend, children }: { legend: string; children: ReactNode }): ReactNode {
  return (
    <fieldset className="min-w-0 space-y-1">
      <legend className="font-medium">{legend}</legend>
      {children}
    </fieldset>
  );
}
