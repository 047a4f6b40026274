"use client";
import { Check } from "lucide-react";
import type { ReactNode } from "react";
import { useAction } from "@/components/data/use-action";
import { Button, type ButtonProps } from "./button";
import { ErrorNotice } from "./notice";
import { useHydrated } from "./use-hydrated";

export interface FormValues {
  /** Trimmed. */
  text: (name: string) => string;
  /** As typed: for passwords and secrets. */
  raw: (name: string) => string;
  list: (name: string) => string[];
  checked: (name: string) => boolean;
}

function readValues(form: HTMLFormElement): FormValues {
  const data = new FormData(form);
  const raw = (name: string): string => String(data.get(name) ?? "");
  return {
    raw,
    text: (name) => raw(name).trim(),
    list: (name) => data.getAll(name).map(String),
    checked: (name) => data.has(name),
  };
}

export interface FormProps {
  /** What it throws is shown, and what was typed stays. */
  onSubmit: (values: FormValues) => Promise<unknown>;
  submit: string;
  variant?: ButtonProps["variant"];
  /** Shown after a success, until the next edit. */
  done?: string;
  /** More buttons, before the submitting one. */
  actions?: ReactNode;
  wide?: boolean;
  children?: ReactNode;
}

export function Form({
  onSubmit,
  submit,
  variant = "primary",
  done,
  actions,
  wide,
  children,
}: FormProps): ReactNode {
  const action = useAction(onSubmit);
  const hydrated = useHydrated();
  return (
    <form
      method="post"
      className="flex flex-col gap-4"
      onChange={() => action.isSuccess && action.reset()}
      onSubmit={(event) => {
        event.preventDefault();
        // React would pass a dialog's submit on to a form around the dialog.
        event.stopPropagation();
        action.mutate(readValues(event.currentTarget));
      }}
    >
      {children}
      <ErrorNotice error={action.error} />
      <div className="flex flex-wrap items-center justify-end gap-2">
        {done && (
          <span role="status" className="mr-auto flex items-center gap-1.5 text-good">
            {action.isSuccess && (
              <>
                <Check className="size-4" /> {done}
              </>
            )}
          </span>
        )}
        {actions}
        <Button
          type="submit"
          variant={variant}
          disabled={!hydrated || action.isPending}
          className={wide ? "w-full" : undefined}
        >
          {submit}
        </Button>
      </div>
    </form>
  );
}
