import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { Hourglass, RefreshCw, ShieldCheck } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/components/data/api";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { ErrorNotice, Notice } from "@/components/ui/notice";
import { RelativeTime } from "@/components/ui/time";
import type { ChainStatus as Status } from "@/lib/features/audit/status";

const PATH = "audit/status";
const count = (entries: number): string => entries.toLocaleString("en");

function Finding({ status }: { status: Status }): ReactNode {
  if (status.intact === false)
    return <Notice tone="bad">The chain is broken, and exports will not verify. {status.problem}</Notice>;
  if (status.intact === null)
    return (
      <Badge icon={Hourglass}>
        Checking the chain: {count(status.signed_through)} of {count(status.entries)} entries
      </Badge>
    );
  return (
    <span title={`Head hash ${status.head_hash}`}>
      <Badge tone="good" icon={ShieldCheck}>
        Chain intact and signed through entry {count(status.signed_through)}
      </Badge>
    </span>
  );
}

export function ChainStatus(): ReactNode {
  const client = useQueryClient();
  // No live hint refetches it, because each check signs the entries that are new.
  const { data, error } = useQuery({
    queryKey: [PATH],
    queryFn: () => api.get<Status>(PATH),
    refetchInterval: ({ state }) => state.data?.intact === null && 1000,
  });
  const recheck = useMutation({
    mutationFn: () => api.get<Status>(PATH, { recheck: "true" }),
    onSuccess: (status) => client.setQueryData([PATH], status),
  });
  return (
    <div className="mb-4 flex min-h-7 flex-wrap items-center gap-x-3 gap-y-1">
      {data && <Finding status={data} />}
      {data && data.intact !== null && (
        <span className="flex items-center gap-1 text-xs text-muted">
          Checked in full <RelativeTime at={data.checked_at} />
          <Button variant="ghost" size="small" disabled={recheck.isPending} onClick={() => recheck.mutate()}>
            <RefreshCw />
            Check again
          </Button>
        </span>
      )}
      <ErrorNotice error={error ?? recheck.error} />
    </div>
  );
}
