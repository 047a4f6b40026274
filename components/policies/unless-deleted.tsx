"use client";
import { ShieldOff } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { ApiError } from "@/components/data/api";
import { useResource } from "@/components/data/use-resource";
import { buttonClass } from "@/components/ui/button";
import { PageHeader } from "@/components/ui/page-header";
import { Empty } from "@/components/ui/states";

/** Takes a policy's page away once the policy is gone, where it would go on showing what it last read. */
export function UnlessDeleted({ id, children }: { id: string; children: ReactNode }): ReactNode {
  const { error } = useResource(["config"], `firewall/policies/${encodeURIComponent(id)}`);
  if (!(error instanceof ApiError && error.status === 404)) return children;
  return (
    <>
      <PageHeader title="Policies" />
      <Empty icon={ShieldOff} title="No such policy" description="It was deleted, or the address is wrong.">
        <Link prefetch={false} href="/policies" className={buttonClass("secondary", "normal")}>
          Open Policies
        </Link>
      </Empty>
    </>
  );
}
