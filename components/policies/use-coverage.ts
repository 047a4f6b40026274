import { useResource } from "@/components/data/use-resource";
import type { CoverageView } from "@/lib/features/policies/judged-keys";

export function useCoverage(): CoverageView | undefined {
  return useResource<CoverageView>(["config"], "firewall/coverage").data;
}

/** How many keys the policy is in force for. Undefined until the server has said. */
export function useJudgedKeys(policyId: number): number | undefined {
  const coverage = useCoverage();
  return coverage && (coverage.policies.find(({ id }) => id === policyId)?.keys ?? 0);
}
