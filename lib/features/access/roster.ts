import type { Db } from "@/lib/db/client";
import { workspaceCache } from "@/lib/db/workspace-cache";
import type { Role } from "./roles";

/** A member, with all that decides which holds are theirs. */
export interface Teammate {
  email: string;
  role: Role;
  groups: readonly string[];
}

/** By member id. A callback's null finds nobody. */
export type Roster = ReadonlyMap<number | null, Teammate>;

export async function loadRoster(from: Db, workspaceId: number): Promise<Roster> {
  const members = await from.member.findMany({
    where: { workspaceId },
    select: {
      id: true,
      role: true,
      user: { select: { email: true } },
      groups: { select: { group: { select: { name: true } } } },
    },
  });
  return new Map(
    members.map(({ id, role, user, groups }) => [
      id,
      { email: user.email, role: role as Role, groups: groups.map(({ group }) => group.name) },
    ]),
  );
}

export const rosterOf = workspaceCache(loadRoster);

/** Never cached, so that leaving a group hides its holds from the next request on. */
export async function readTeammate(
  from: Db,
  { id, workspaceId, email, role }: { id: number; workspaceId: number; email: string; role: Role },
): Promise<Teammate> {
  const groups = await from.group.findMany({
    where: { workspaceId, members: { some: { memberId: id } } },
    select: { name: true },
  });
  return { email, role, groups: groups.map(({ name }) => name) };
}
