"use client";
import { useState, type ReactNode } from "react";
import { Button } from "./button";
import { CodeBlock } from "./code-block";
import { Dialog, type DialogProps } from "./dialog";
import { Form, type FormValues } from "./form";

interface SecretDialogProps extends DialogProps {
  submit: string;
  /** "key", "token", "link". */
  noun: string;
  create: (values: FormValues) => Promise<string>;
  /** Shown under the secret: how to use it. */
  usage?: (secret: string) => ReactNode;
}

/** A form whose result is shown once. */
export function SecretDialog({
  submit,
  noun,
  create,
  usage,
  children,
  ...dialog
}: SecretDialogProps): ReactNode {
  const [secret, setSecret] = useState<string>();
  if (secret === undefined) {
    return (
      <Dialog {...dialog}>
        <Form
          submit={submit}
          actions={<Button onClick={dialog.onClose}>Cancel</Button>}
          onSubmit={(values) => create(values).then(setSecret)}
        >
          {children}
        </Form>
      </Dialog>
    );
  }
  return (
    <Dialog wide title={`Copy the ${noun} now`} description="It is shown only once." onClose={dialog.onClose}>
      <div className="flex flex-col gap-4">
        <CodeBlock label={noun} code={secret} />
        {usage?.(secret)}
        <Button autoFocus variant="primary" className="self-end" onClick={dialog.onClose}>
          Done
        </Button>
      </div>
    </Dialog>
  );
}
