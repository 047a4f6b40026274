"use client";
import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { AgentText } from "@/components/ui/agent-text";
import { Notice } from "@/components/ui/notice";
import { listed } from "@/lib/features/policies/weakening/view";
import { useCoverage } from "./use-coverage";

const NAMED = 3;

/** Shown for as long as any key has no policy in force. */
export function UnguardedKeys(): ReactNode {
  const keys = useCoverage()?.unguarded_keys;
  const onPolicies = usePathname().startsWith("/policies");
  if (!keys?.count) return null;
  return (
    <div role="status" className="mb-4">
      <Notice tone="warn">
        <strong className="font-medium">
          {keys.count === 1 ? "1 key has" : `${keys.count} keys have`} no policy in force
        </strong>
        , so no rule holds or denies {keys.count === 1 ? "its" : "their"} calls:{" "}
        <AgentText text={listed({ ...keys, first: keys.first.slice(0, NAMED) }).join(", ")} />.{" "}
        {onPolicies ? (
          "Make an enabled policy the default, or give each key its own."
        ) : (
          <Link prefetch={false} href="/policies" className="underline">
            Open Policies
          </Link>
        )}
      </Notice>
    </div>
  );
}
