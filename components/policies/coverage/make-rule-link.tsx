import { Plus } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { withParams } from "@/components/data/api";
import { useMayEdit } from "../use-may-edit";
import { policyToOpen, usePolicies } from "../use-policies";

interface MakeRuleProps {
  from: "call" | "tool";
  source: { tool_name: string; skill_name?: string | null; policy_id?: number | null };
}

/** Opens the rule form, filled in. */
export function MakeRuleLink({ from, source }: MakeRuleProps): ReactNode {
  const { tool_name: tool, skill_name: skill, policy_id: policy } = source;
  // Every row of a live list has this link, and must not cost a request.
  const policies = usePolicies({ refetchOnMount: false }).data;
  const writes = useMayEdit(policyToOpen(policies ?? [], policy));
  if (!policies || !writes) return null;
  return (
    <Link
      prefetch={false}
      href={withParams("/policies", { new: 1, tool, skill, policy })}
      aria-label={`Make a rule from this ${from}`}
      title={`Make a rule from this ${from}`}
      className="inline-flex h-7 shrink-0 items-center gap-1 rounded-lg px-2 text-[13px] font-medium whitespace-nowrap text-muted hover:bg-sunken hover:text-ink pointer-coarse:h-9"
    >
      Make a rule <Plus className="size-3.5" />
    </Link>
  );
}
