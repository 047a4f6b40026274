import type { ReactNode } from "react";
import { AgentText } from "@/components/ui/agent-text";
import { Button } from "@/components/ui/button";
import { isSameValue } from "@/lib/engine/edits";
import type { ApprovalView } from "@/lib/features/approvals/view";
import { EditBox } from "./edit-box";
import type { Editing } from "./use-edits";
import { nameOf } from "./value-text";

interface PanelProps {
  approval: ApprovalView;
  editing: Editing;
  busy: boolean;
  /** The reviewer has just opened it. One that comes back after a reload takes no focus. */
  autoFocus: boolean;
  focusCard: () => void;
}

/** What became of the typed edits, if they can no longer be sent. */
function endOf(
  { state, editable_args, voted, edited_paths, edits }: ApprovalView,
  editing: Editing,
): string | null {
  if (state === "pending")
    return editable_args.length > 0
      ? null
      : "This call can no longer be edited. Discard your edits to approve it as it is.";
  if (!voted || edited_paths.length === 0) return "Your edits were not applied.";
  // The reply was lost, or the same member decided in another tab.
  return edits && isSameValue(edits, editing.edits)
    ? "Your edits were applied."
    : "You have already approved this call with edits.";
}

function nextStepOf({ edits, fields }: Editing): string {
  if (edits) return "Only the edited call will run.";
  return fields.some(({ problem }) => problem)
    ? "Correct the marked value to approve."
    : "Change a value to approve.";
}

/** Stays when the hold ends, so that nothing typed is lost and the rest of the typing lands nowhere else. */
export function EditPanel({ approval, editing, busy, autoFocus, focusCard }: PanelProps): ReactNode {
  const end = endOf(approval, editing);
  const erased = Object.entries(editing.typed ?? {}).filter(
    ([path]) => !editing.fields.some((field) => field.path === path),
  );
  return (
    <div
      role="group"
      aria-label="Edits"
      data-unsent
      className="flex flex-col gap-2.5 border-t px-4 py-3 sm:px-5"
      onKeyDown={(event) => event.key === "Escape" && focusCard()}
    >
      <div className="flex items-center justify-between gap-3 text-[13px]">
        <p aria-live="polite" className={end ? "font-medium text-warn" : "text-muted"}>
          {end ?? nextStepOf(editing)}
        </p>
        <Button
          size="small"
          variant="ghost"
          className="-mr-2"
          disabled={busy}
          onClick={() => {
            editing.close();
            focusCard();
          }}
        >
          {approval.state === "pending" ? "Discard edits" : "Close"}
        </Button>
      </div>
      {editing.fields.map((field, index) => (
        <EditBox
          key={field.path}
          field={field}
          onType={(text) => editing.type(field, text)}
          readOnly={busy || end !== null}
          autoFocus={autoFocus && index === 0}
        />
      ))}
      {erased.map(([path, text]) => (
        <p key={path} className="font-mono text-[13px] text-muted">
          {nameOf(path)}: <AgentText text={text} />
        </p>
      ))}
    </div>
  );
}
