import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { PolicyView } from "@/lib/features/policies/view";
import { useJudgedKeys } from "./use-coverage";

function State({ policy, keys }: { policy: PolicyView; keys: number | undefined }): ReactNode {
  if (!policy.enabled) return <Badge tone="bad">Off</Badge>;
  if (policy.shadow_mode) return <Badge tone="warn">Shadow mode</Badge>;
  if (keys === undefined) return null;
  return keys > 0 ? <Badge tone="good">Enforcing</Badge> : <Badge>Judges no key</Badge>;
}

function reachOf({ enabled, is_default }: PolicyView, keys: number | undefined): string {
  if (!enabled) return "Judges no call.";
  if (keys === undefined) return "";
  const judged = `Judges ${keys} ${keys === 1 ? "key" : "keys"}`;
  if (is_default)
    return `${keys > 0 ? `${judged}, and` : "Will judge"} every new key without a policy of its own.`;
  return keys > 0 ? `${judged}.` : "Give it to a key, or make it the default.";
}

/** Whether a policy stops anything, by the keys that it is in force for. */
export function PolicyStatus({ policy }: { policy: PolicyView }): ReactNode {
  const keys = useJudgedKeys(policy.id);
  return (
    <span className="flex flex-wrap items-center gap-x-2 gap-y-1">
      <State policy={policy} keys={keys} />
      {policy.is_default && <Badge>Default</Badge>}
      {policy.protected && <Badge icon={Lock}>Protected</Badge>}
      {reachOf(policy, keys)}
      {policy.protected && " Only admins may change it."}
    </span>
  );
}
