"use client";
import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { CodeBlock } from "@/components/ui/code-block";
import { Dialog } from "@/components/ui/dialog";
import { Form } from "./form";
import type { FormDialogProps } from "./form-dialog";
import type { Submission } from "./use-draft";

interface SecretDialogProps<T> extends Omit<FormDialogProps<T>, "onSubmit"> {
  /** "key", "token", "link". */
  noun: string;
  create: (submission: Submission<T>) => Promise<string>;
  /** Shown under the secret: how to use it. */
  usage?: (secret: string) => ReactNode;
}

/** A form whose result is shown once. */
export function SecretDialog<T extends object>(props: SecretDialogProps<T>): ReactNode {
  const { noun, create, usage, title, description, onClose, wide, ...form } = props;
  const [secret, setSecret] = useState<string>();
  if (secret === undefined) {
    return (
      <Dialog {...{ title, description, onClose, wide }}>
        <Form {...form} onCancel={onClose} onSubmit={(submission) => create(submission).then(setSecret)} />
      </Dialog>
    );
  }
  return (
    <Dialog wide title={`Copy the ${noun} now`} description="It is shown only once." onClose={onClose}>
      <div className="flex flex-col gap-4">
        <CodeBlock label={noun} code={secret} />
        {usage?.(secret)}
        <Button autoFocus variant="primary" className="self-end" onClick={onClose}>
          Done
        </Button>
      </div>
    </Dialog>
  );
}
