import type { Team } from "@/lib/engine/review-warnings";
import { can, type KeyScope, type Role } from "@/lib/features/access/roles";

type ListedKey = Team["keys"][number] & {
  scopes: KeyScope[];
  revoked_at: string | null;
  expires_at: string | null;
};

function makesCalls({ scopes, revoked_at, expires_at }: ListedKey, now: number): boolean {
  const live = !revoked_at && (!expires_at || Date.parse(expires_at) > now);
  return live && (scopes.includes("gateway") || scopes.includes("relay"));
}

/** As the API gives them. */
interface Listed {
  members: { email: string; role: Role }[];
  groups: Team["groups"];
  /** Only those that the policy judges. */
  keys: ListedKey[];
  settings: { approval_timeout_seconds: number };
}

export function teamOf({ members, groups, keys, settings }: Listed, now: number): Team {
  return {
    members: members.map(({ email, role }) => ({
      email,
      decides: can(role, "approvals:decide"),
      onlyIfNamed: role === "reviewer",
    })),
    groups,
    keys: keys.filter((key) => makesCalls(key, now)),
    timeoutSeconds: settings.approval_timeout_seconds,
  };
}
