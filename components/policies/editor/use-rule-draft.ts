import { useEffect, useEffectEvent, useMemo, useState } from "react";
import { useDraft, type Draft } from "@/components/form/use-draft";
import { useKept } from "@/components/form/use-kept";
import type { RuleDefinition } from "@/lib/engine/rule-schema";
import type { DocumentView } from "@/lib/features/policies/versions";
import { BLANK_RULE, valuesOf, type RuleValues } from "./draft";

/** A stored rule's id, or else what a new rule starts with. */
export type RuleAddress = Record<"rule" | "tool" | "skill", string>;

export interface RuleDraft {
  draft: Draft<RuleValues>;
  /** Undefined for a new rule, and for one that is no longer in the policy. */
  stored?: { id: number; definition: RuleDefinition };
  /** The rule as it was when the editor was opened. Null for a new one, or an address of none. */
  opened: RuleDefinition | null;
}

export function useRuleDraft(document: DocumentView, address: RuleAddress): RuleDraft {
  const draftId = `policy ${document.id} rule ${address.rule || `new ${address.tool} ${address.skill}`}`;
  const listed = document.policy.rules.find(({ id }) => String(id) === address.rule);
  const stored = useMemo(() => {
    if (!listed) return undefined;
    const { id, ...definition } = listed;
    return { id, definition };
  }, [listed]);

  // A draft holds only edits, so the rule under them is kept too, in case it is deleted.
  const [kept, keep] = useKept<RuleDefinition | null>(`${draftId} base`, null);
  const [opened] = useState(stored?.definition ?? kept);
  const first = {
    ...BLANK_RULE,
    tool_name_glob: address.tool,
    skill_name_glob: address.skill,
    show_args: ["$"],
  };
  const draft = useDraft(valuesOf(stored?.definition ?? kept ?? opened ?? first), draftId);

  const keepBase = useEffectEvent(keep);
  useEffect(() => {
    if (stored) keepBase(() => (draft.edited ? stored.definition : null));
  }, [stored, draft.edited]);
  return { draft, stored, opened };
}
