import { useMemo, useState } from "react";
import { ApiError } from "@/components/data/api";
import { useIsKept, useKept } from "@/components/form/use-kept";
import type { JsonValue } from "@/lib/base/json/value";
import type { Issue } from "@/lib/base/wire/validate";
import { isSameValue, type Edit } from "@/lib/engine/edits";
import { KnownArgs } from "@/lib/engine/known-args";
import type { ApprovalView } from "@/lib/features/approvals/view";
import { readTyped, writeTyped } from "./typed-value";

/** By path, the text of each box that was changed. Null while the editor is closed. */
type Typed = Record<string, string> | null;

export interface EditField {
  path: string;
  original: JsonValue;
  text: string;
  /** What the text means, unless it has a problem. */
  value?: JsonValue;
  problem?: string;
}

export interface Editing {
  typed: Typed;
  /** While it is, the call can be approved only with `edits`. */
  isOpen: boolean;
  fields: EditField[];
  /** Null unless something has changed, and every box can be read. */
  edits: Edit[] | null;
  open: () => void;
  close: () => void;
  type: (field: EditField, text: string) => void;
  /** Puts the server's objections beside their fields. */
  showIssues: (error: unknown) => void;
}

const idOf = (approvalId: string): string => `edits:${approvalId}`;

/** For a list that approves calls without their cards. */
export function useHasUnsentEdits(): (approvalId: string) => boolean {
  const isKept = useIsKept();
  return (approvalId) => isKept(idOf(approvalId));
}

export function issuesOf(error: unknown): Issue[] {
  return error instanceof ApiError ? ((error.metadata.issues as Issue[] | undefined) ?? []) : [];
}

export function useEdits({ id, shown_args, editable_args }: ApprovalView): Editing {
  const [typed, change] = useKept<Typed>(idOf(id), null);
  const [issues, setIssues] = useState<Issue[]>([]);
  // The boxes stay when the offer ends.
  const [firstOffered] = useState(editable_args);
  const known = useMemo(() => new KnownArgs(shown_args), [shown_args]);

  const paths = typed ? [...new Set([...firstOffered, ...editable_args, ...Object.keys(typed)])] : [];
  const fields = paths.flatMap((path): EditField | [] => {
    const original = known.editableAt(path);
    if (original === undefined) return [];
    const text = typed?.[path] ?? writeTyped(original);
    const issue = issues.find(({ field }) => field === path);
    return {
      path,
      original,
      text,
      ...(issue ? { problem: `This ${issue.message}.` } : readTyped(text, original)),
    };
  });
  const edits = fields.flatMap(({ path, original, value = original }) =>
    isSameValue(original, value) ? [] : { path, before: original, after: value },
  );
  return {
    typed,
    isOpen: typed !== null,
    fields,
    edits: edits.length > 0 && fields.every(({ problem }) => !problem) ? edits : null,
    open: () => change((now) => now ?? {}),
    close: () => {
      setIssues([]);
      change(() => null);
    },
    type: ({ path, original }, text) => {
      setIssues(issues.filter(({ field }) => field !== path));
      change((now) => {
        const { [path]: _former, ...others } = now ?? {};
        return text === writeTyped(original) ? others : { ...others, [path]: text };
      });
    },
    showIssues: (error) => setIssues(issuesOf(error)),
  };
}
