import { useMutation, useMutationState, useQueryClient } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import { api, Declined } from "@/components/data/api";
import type { ListedRule } from "./rule-summary";

interface Move {
  id: number;
  before_rule_id: number | null;
}

function moved(rules: ListedRule[], { id, before_rule_id }: Move): ListedRule[] {
  const others = rules.filter((rule) => rule.id !== id);
  const index = others.findIndex((rule) => rule.id === before_rule_id);
  return others.toSpliced(index < 0 ? others.length : index, 0, ...rules.filter((rule) => rule.id === id));
}

interface RuleOrder {
  /** With the moves that are still being saved. */
  rules: ListedRule[];
  saving: boolean;
  error: Error | null;
  move: (id: number, index: number) => void;
}

/** Moves are queued, where `useAction` would drop one that is made while another is being saved. */
export function useRuleOrder(policyId: number, stored: ListedRule[]): RuleOrder {
  const client = useQueryClient();
  const [error, setError] = useState<Error | null>(null);
  const mutationKey = ["move rule", policyId];
  const { mutate } = useMutation({
    mutationKey,
    scope: { id: mutationKey.join(" ") },
    mutationFn: ({ id, ...place }: Move) => api.post(`firewall/rules/${id}/move`, place),
    onError: (refusal) => setError(refusal instanceof Declined ? null : refusal),
    onSettled: () => client.invalidateQueries(),
  });
  const pending = useMutationState({
    filters: { mutationKey, status: "pending" },
    select: ({ state }) => state.variables as Move,
  });
  const rules = useMemo(() => pending.reduce(moved, stored), [pending, stored]);
  return {
    rules,
    saving: pending.length > 0,
    error,
    move(id, index) {
      setError(null);
      mutate({ id, before_rule_id: rules.filter((rule) => rule.id !== id)[index]?.id ?? null });
    },
  };
}
