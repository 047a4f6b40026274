"use client";
import { useEffect, useSyncExternalStore, type ReactNode } from "react";
import { onQuestions, openQuestion, type Question } from "@/components/data/weakening-questions";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Account } from "./account";

function Confirm({ weakening, answer }: Question): ReactNode {
  useEffect(() => {
    // Back leaves the page that asked, so its question lapses.
    const decline = (): void => answer(false);
    addEventListener("popstate", decline);
    return () => removeEventListener("popstate", decline);
  }, [answer]);
  return (
    <Dialog
      wide
      title="Let more calls through?"
      description="Nothing is saved yet."
      onClose={() => answer(false)}
    >
      <Account weakening={weakening} />
      <div className="mt-5 flex flex-wrap justify-end gap-2">
        {/* It comes first and so takes the focus: a second Enter on the form's button saves nothing. */}
        <Button onClick={() => answer(false)}>Go back</Button>
        {/* Nor does the second half of a double click that began on the form's button. */}
        <Button variant="danger" onClick={({ detail }) => detail < 2 && answer(true)}>
          Save anyway
        </Button>
      </div>
    </Dialog>
  );
}

/** Mounted once. It shows the server's account of a change that `api` was refused until it is confirmed. */
export function ConfirmWeakening(): ReactNode {
  const question = useSyncExternalStore(onQuestions, openQuestion, () => undefined);
  return question && <Confirm key={question.id} {...question} />;
}
