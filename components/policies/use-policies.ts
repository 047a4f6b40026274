import { usePagedList, type PagedList } from "@/components/data/use-paged-list";
import type { PolicyView } from "@/lib/features/policies/view";

export function usePolicies(options?: { refetchOnMount: boolean }): PagedList<PolicyView> {
  return usePagedList<PolicyView>(["config"], "firewall/policies", { limit: 200 }, options);
}

/** The policy with that id, else the default one, else the first. */
export function policyToOpen(policies: PolicyView[], id: number | null | undefined): PolicyView | undefined {
  return (
    policies.find((policy) => policy.id === id) ?? policies.find((policy) => policy.is_default) ?? policies[0]
  );
}
