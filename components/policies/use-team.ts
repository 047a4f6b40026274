import { useQuery } from "@tanstack/react-query";
import { api } from "@/components/data/api";
import { serverNow } from "@/components/data/server-clock";
import { useViewer } from "@/components/data/viewer";
import type { Team } from "@/lib/engine/review-warnings";
import type { MemberView } from "@/lib/features/access/members";
import { can } from "@/lib/features/access/roles";
import type { KeyView } from "@/lib/features/keys/view";

/** Part of a list would give false warnings. */
async function everyRow<Row>(path: string, cursor = ""): Promise<Row[]> {
  const page = await api.get<{ data: Row[]; next_cursor: string | null }>(path, { limit: 200, cursor });
  return page.next_cursor ? [...page.data, ...(await everyRow<Row>(path, page.next_cursor))] : page.data;
}

function makesCalls({ scopes, revoked_at, expires_at }: KeyView): boolean {
  const live = !revoked_at && (!expires_at || Date.parse(expires_at) > serverNow());
  return live && (scopes.includes("gateway") || scopes.includes("relay"));
}

async function readTeam(policyId: number): Promise<Team> {
  const [members, keys] = await Promise.all([everyRow<MemberView>("members"), everyRow<KeyView>("keys")]);
  return {
    members: members.map(({ email, role }) => ({ email, decides: can(role, "approvals:decide") })),
    keys: keys.filter((key) => key.policy_in_force?.id === policyId && makesCalls(key)),
  };
}

/** Undefined while it loads, and for a viewer, who may read neither members nor keys. */
export function useTeam(policyId: number): Team | undefined {
  const { may } = useViewer();
  return useQuery({
    queryKey: ["team", policyId],
    queryFn: () => readTeam(policyId),
    enabled: may("members:read") && may("keys:read"),
    meta: { topics: ["config"] },
  }).data;
}
