import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { everyRow } from "@/components/data/every-row";
import { groupsNamed } from "@/lib/engine/demand-schema";
import type { MemberView } from "@/lib/features/access/members";
import type { GroupView } from "@/lib/features/groups/view";
import type { RuleView } from "@/lib/features/policies/view";

export interface Directory {
  groups: GroupView[];
  members: MemberView[];
  /** By a group's name, whether or not there is such a group. */
  rulesNaming: Map<string, RuleView[]>;
}

async function readDirectory(): Promise<Directory> {
  const [groups, members, rules] = await Promise.all([
    everyRow<GroupView>("groups"),
    everyRow<MemberView>("members"),
    everyRow<RuleView>("firewall/rules"),
  ]);
  const rulesNaming: Directory["rulesNaming"] = new Map();
  for (const rule of rules)
    for (const name of groupsNamed(rule)) rulesNaming.set(name, [...(rulesNaming.get(name) ?? []), rule]);
  return { groups: groups.toSorted((a, b) => a.name.localeCompare(b.name)), members, rulesNaming };
}

export function useDirectory(): UseQueryResult<Directory> {
  return useQuery({ queryKey: ["directory"], queryFn: readDirectory, meta: { topics: ["config"] } });
}
