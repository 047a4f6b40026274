import { EyeOff } from "lucide-react";
import type { ReactNode } from "react";
import { CodeBlock } from "@/components/ui/code-block";
import { useSnippetContext } from "./use-snippet-context";
import type { Snippet } from "./ways/snippet";

export function Steps({ snippet: { steps, unseen } }: { snippet: Snippet }): ReactNode {
  const context = useSnippetContext();
  return (
    <div className="card divide-y">
      <ol className="divide-y">
        {steps.map(({ text, code }, index) => (
          <li key={text} className="space-y-3 p-4">
            <p className="flex gap-2.5">
              <span className="grid size-5 shrink-0 place-items-center rounded-full bg-accent-soft text-xs font-semibold text-accent">
                {index + 1}
              </span>
              {text}
            </p>
            <CodeBlock label={`step ${index + 1}`} code={code(context)} />
          </li>
        ))}
      </ol>
      {unseen && (
        <p className="flex gap-2.5 p-4 text-muted">
          <EyeOff className="size-5 shrink-0 p-0.5" />
          {unseen}
        </p>
      )}
    </div>
  );
}
