import { Pencil } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import type { ApprovalView } from "@/lib/features/approvals/view";
import { nameOf, ValueText } from "./value-text";

function Changes({ approval: { state, edits, edited_paths } }: { approval: ApprovalView }): ReactNode {
  return (
    <div
      role="group"
      aria-label="Changes"
      className="space-y-1.5 rounded-lg border border-accent px-3 py-2.5 text-[13px]"
    >
      <p className="flex items-center gap-1.5 font-medium">
        <Pencil className="size-3.5 shrink-0" />
        {state === "pending" ? "You approve it only with these edits" : "Approved only with these edits"}
      </p>
      {!edits && <p>{edited_paths.map(nameOf).join(", ")}. The values have since been erased.</p>}
      {edits?.map(({ path, before, after }) => (
        <dl key={path} className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-3">
          <dt className="col-span-2 font-mono wrap-anywhere">{nameOf(path)}</dt>
          <dt className="text-muted">Before</dt>
          <dd>
            <del className="font-mono text-muted">
              <ValueText value={before} />
            </del>
          </dd>
          <dt className="text-muted">After</dt>
          <dd>
            <ins className="font-mono font-semibold no-underline">
              <ValueText value={after} />
            </ins>
          </dd>
        </dl>
      ))}
    </div>
  );
}

/**
 * Puts a reviewer's edits before the arguments that the agent sent, which are its children. If a colleague makes them
 * while the card is on screen, a note is laid over the arguments instead, so that nothing below it moves.
 */
export function EditedCall({
  approval,
  children,
}: {
  approval: ApprovalView;
  children: ReactNode;
}): ReactNode {
  const isEdited = approval.edited_paths.length > 0;
  const [isAskedFor, setAskedFor] = useState(isEdited);
  const isSpelledOut = isEdited && (isAskedFor || approval.voted);
  return (
    <div className="relative flex flex-col gap-[inherit]">
      {isSpelledOut && <Changes approval={approval} />}
      {isSpelledOut && approval.shown_args && (
        <p className="-mb-1.5 text-xs text-muted">As the agent sent it, before the edits:</p>
      )}
      {children}
      {isEdited && !isSpelledOut && (
        <div className="absolute inset-0 flex items-start justify-center rounded-lg border border-accent bg-surface/90 p-1">
          <Button size="small" onClick={() => setAskedFor(true)}>
            <Pencil /> Edited by the reviewer: show how
          </Button>
        </div>
      )}
    </div>
  );
}
