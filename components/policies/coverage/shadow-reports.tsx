import { EyeOff } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { usePagedList } from "@/components/data/use-paged-list";
import { Empty, Paged } from "@/components/ui/states";
import type { PolicyView } from "@/lib/features/policies/view";
import { ShadowReport } from "./shadow-report";

export function ShadowReports(): ReactNode {
  const policies = usePagedList<PolicyView>(["config"], "firewall/policies", { limit: 200 });
  const empty = (
    <Empty
      icon={EyeOff}
      title="No policy is in shadow mode"
      description="In shadow mode a policy stops nothing, and counts what it would have held or denied."
    >
      <Link prefetch={false} href="/policies" className="link">
        Open Policies
      </Link>
    </Empty>
  );
  return (
    <Paged list={{ ...policies, data: policies.data?.filter((policy) => policy.shadow_mode) }} empty={empty}>
      {(rows) => rows.map((policy) => <ShadowReport key={policy.id} policy={policy} />)}
    </Paged>
  );
}
