"use client";
import "./no-eval";
import { ShieldCheck } from "lucide-react";
import { useRouter, useSearchParams } from "next/navigation";
import { useEffect, type ReactNode } from "react";
import { PageHeader } from "@/components/ui/page-header";
import { Empty, Loaded, Loading } from "@/components/ui/states";
import { NewPolicyButton } from "./policy-picker";
import { Skills } from "./skills";
import { policyToOpen, usePolicies } from "./use-policies";

/** Opens the policy that the address names, else the default one. */
export function PoliciesPage(): ReactNode {
  const router = useRouter();
  const search = useSearchParams();
  const policies = usePolicies();
  const chosen = policyToOpen(policies.data ?? [], Number(search.get("policy")));
  const address = chosen && `/policies/${chosen.id}${search.size > 0 ? `?${search}` : ""}`;
  useEffect(() => {
    if (address) router.replace(address);
  }, [address, router]);

  if (chosen) return <Loading />;
  return (
    <Loaded query={policies}>
      {() => (
        <>
          <PageHeader title="Policies" />
          <div className="flex flex-col gap-10">
            <Empty
              icon={ShieldCheck}
              title="No policy yet"
              description="No rule holds or denies any call. A policy is a list of rules that say which calls to hold or deny."
            >
              <NewPolicyButton first />
            </Empty>
            <Skills />
          </div>
        </>
      )}
    </Loaded>
  );
}
