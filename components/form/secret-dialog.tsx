"use client";
import { createContext, use, useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { CodeBlock } from "@/components/ui/code-block";
import { Dialog } from "@/components/ui/dialog";
import { Form } from "./form";
import type { FormDialogProps } from "./form-dialog";
import type { Submission } from "./use-draft";

interface Secret {
  /** "key", "token", "link". */
  noun: string;
  text: string;
  usage: ReactNode;
  opener: Element | null;
}

const ShowSecret = createContext<(secret: Secret) => void>(() => {});

/** Above the pages, so that a secret is shown even if its page was left while the server made it. */
export function SecretsShownOnce({ children }: { children: ReactNode }): ReactNode {
  const [secrets, setSecrets] = useState<Secret[]>([]);
  const [secret] = secrets;
  const close = (): void => setSecrets((all) => all.slice(1));
  return (
    <ShowSecret value={(next) => setSecrets((all) => [...all, next])}>
      {children}
      {secret && (
        <Dialog
          wide
          title={`Copy the ${secret.noun} now`}
          description="It is shown only once."
          opener={secret.opener}
          onClose={close}
        >
          <div className="flex flex-col gap-4">
            <CodeBlock label={secret.noun} code={secret.text} />
            {secret.usage}
            <Button autoFocus variant="primary" className="self-end" onClick={close}>
              Done
            </Button>
          </div>
        </Dialog>
      )}
    </ShowSecret>
  );
}

interface SecretDialogProps<T> extends Omit<FormDialogProps<T>, "onSubmit">, Pick<Secret, "noun"> {
  create: (submission: Submission<T>) => Promise<string>;
  /** Shown under the secret: how to use it. */
  usage?: (secret: string) => ReactNode;
}

/** A form whose result is shown once. */
export function SecretDialog<T extends object>(props: SecretDialogProps<T>): ReactNode {
  const { noun, create, usage, title, description, onClose, wide, ...form } = props;
  const show = use(ShowSecret);
  const [opener] = useState(() => document.activeElement);
  const submit = async (submission: Submission<T>): Promise<void> => {
    const text = await create(submission);
    show({ noun, text, usage: usage?.(text), opener });
    onClose();
  };
  return (
    <Dialog {...{ title, description, onClose, wide }}>
      <Form {...form} onCancel={onClose} onSubmit={submit} />
    </Dialog>
  );
}
