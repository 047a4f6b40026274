import { useState } from "react";
import { api } from "@/components/data/api";
import { useAction } from "@/components/data/use-action";
import { useKept } from "@/components/form/use-kept";
import type { ApprovalView } from "@/lib/features/approvals/view";
import type { GrantTerms } from "@/lib/features/grants/create";
import { issuesOf, useEdits, type Editing } from "./edits/use-edits";

export type Decision = "approved" | "rejected";

type Answer = ApprovalView & { already_resolved: boolean; edits_applied?: boolean };

const isLate = (answer: Answer): boolean => answer.already_resolved && !answer.edits_applied;

export interface Deciding {
  /** The newest that the server has said: an approval never returns to pending. */
  approval: ApprovalView;
  /** Someone else's decision, or the clock, came first. */
  late: boolean;
  /** A grant was asked for, and the approval has none. */
  grantMissed: boolean;
  /** Typed, and not yet recorded with a vote. */
  reason: string;
  setReason: (reason: string) => void;
  editing: Editing;
  /** Whether the controls may ask for that decision now. */
  allows: (decision: Decision) => boolean;
  /** The approval as that decision would leave its call, for a dialog to show. */
  preview: (decision: Decision) => ApprovalView;
  /** Decides at once; `busy` and `error` tell how it goes. */
  decide: (decision: Decision) => void;
  /** For a form, which shows its own progress and errors. */
  submit: (decision: Decision, grant?: GrantTerms) => Promise<void>;
  busy: boolean;
  error: Error | null;
}

export function useDecision(known: ApprovalView): Deciding {
  const [reason, changeReason] = useKept(`reason:${known.id}`, "");
  const [{ answer, grant }, setSent] = useState<{ answer?: Answer; grant?: GrantTerms }>({});
  const approval = known.state === "pending" && answer && answer.state !== "pending" ? answer : known;
  const editing = useEdits(approval);
  const isEdit = (decision: Decision): boolean => decision === "approved" && editing.isOpen;

  const submit: Deciding["submit"] = async (decision, grant) => {
    // Every way of approving from a card ends here, so none can approve the original while an edit is open.
    if (isEdit(decision) && !editing.edits) throw new Error("Finish your edits, or discard them.");
    const changes = isEdit(decision) ? editing.edits : null;
    const edits = changes ? Object.fromEntries(changes.map(({ path, after }) => [path, after])) : undefined;
    const body = { decision, grant, edits, reason: reason.trim() || undefined };
    const answer = await api.patch<Answer>(`firewall/approvals/${known.id}`, body).catch((error: unknown) => {
      editing.showIssues(error);
      throw error;
    });
    setSent({ answer, grant });
    if (isLate(answer)) return;
    changeReason(() => "");
    editing.close();
  };
  const action = useAction((decision: Decision) => submit(decision));
  const late = answer !== undefined && isLate(answer);
  const isBesideField = issuesOf(action.error).some(({ field }) => field.startsWith("$"));
  return {
    // A list gives no grants.
    approval: { grant: answer?.grant, ...approval },
    late,
    grantMissed: late && grant !== undefined && !answer?.grant,
    reason,
    setReason: (text) => changeReason(() => text),
    editing: {
      ...editing,
      // An error was about the edits as they were.
      type: (field, text) => {
        action.reset();
        editing.type(field, text);
      },
      close: () => {
        action.reset();
        editing.close();
      },
    },
    allows: (decision) =>
      mayDecide(approval, decision) &&
      (!isEdit(decision) || (editing.edits !== null && approval.editable_args.length > 0)),
    preview: (decision) =>
      isEdit(decision) && editing.edits && approval.state === "pending"
        ? { ...approval, edits: editing.edits, edited_paths: editing.edits.map(({ path }) => path) }
        : approval,
    decide: action.mutate,
    submit,
    busy: action.isPending,
    error: approval.state === "pending" && !isBesideField ? action.error : null,
  };
}

/** Whether this member can still make that decision. */
function mayDecide({ state, voted, cannot_approve }: ApprovalView, decision: Decision): boolean {
  return state === "pending" && (decision === "rejected" || (!voted && cannot_approve === null));
}
