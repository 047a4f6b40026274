import { useQuery } from "@tanstack/react-query";
import { api } from "@/components/data/api";
import { everyRow } from "@/components/data/every-row";
import { serverNow } from "@/components/data/server-clock";
import { useViewer } from "@/components/data/viewer";
import type { Team } from "@/lib/engine/review-warnings";
import type { MemberView } from "@/lib/features/access/members";
import type { GroupView } from "@/lib/features/groups/view";
import type { KeyView } from "@/lib/features/keys/view";
import { teamOf } from "@/lib/features/policies/team";
import type { SettingsView } from "@/lib/features/settings/view";

async function readTeam(policyId: number): Promise<Team> {
  const [members, groups, keys, settings] = await Promise.all([
    everyRow<MemberView>("members"),
    everyRow<GroupView>("groups"),
    everyRow<KeyView>("keys"),
    api.get<SettingsView>("firewall/settings"),
  ]);
  const judged = keys.filter((key) => key.policy_in_force?.id === policyId);
  return teamOf({ members, groups, keys: judged, settings }, serverNow());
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
