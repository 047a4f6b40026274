export const ROLES = ["viewer", "reviewer", "developer", "admin"] as const;
export type Role = (typeof ROLES)[number];

export const TOKEN_SCOPES = ["read", "manage", "decide"] as const;
export type TokenScope = (typeof TOKEN_SCOPES)[number];

export const KEY_SCOPES = ["gateway", "relay", "events:write", "policies:read"] as const;
export type KeyScope = (typeof KEY_SCOPES)[number];

const READING: TokenScope[] = ["read", "manage"];

/** Each has all that the one before has. A reviewer is none of them, and has only what is marked for them. */
const RUNGS: Role[] = ["viewer", "developer", "admin"];

interface Requirements {
  /** The least rung. */
  role: Exclude<Role, "reviewer">;
  reviewer?: true;
  /** The token scopes that carry the permission. With none, it takes a session. */
  scopes: TokenScope[];
}

const PERMISSIONS = {
  "workspace:read": { role: "viewer", reviewer: true, scopes: [...TOKEN_SCOPES] },
  "policies:read": { role: "viewer", scopes: READING },
  "events:read": { role: "viewer", scopes: READING },
  "tokens:read": { role: "viewer", reviewer: true, scopes: READING },
  "tokens:create": { role: "viewer", reviewer: true, scopes: [] },
  "tokens:revoke": { role: "viewer", reviewer: true, scopes: ["manage"] },
  "changes:read": { role: "viewer", reviewer: true, scopes: READING },
  // A reviewer has these two only for their own holds: see lib/features/approvals/visibility.ts.
  "approvals:read": { role: "developer", reviewer: true, scopes: [...TOKEN_SCOPES] },
  "approvals:decide": { role: "developer", reviewer: true, scopes: ["decide"] },
  "notifications:read": { role: "developer", reviewer: true, scopes: READING },
  "notifications:write": { role: "developer", reviewer: true, scopes: ["manage"] },
  "approvals:test": { role: "developer", scopes: ["decide"] },
  "insights:read": { role: "developer", scopes: [...TOKEN_SCOPES] },
  "grants:read": { role: "developer", scopes: [...TOKEN_SCOPES] },
  "grants:create": { role: "developer", scopes: ["decide"] },
  "grants:revoke": { role: "developer", scopes: ["decide", "manage"] },
  "audit:read": { role: "developer", scopes: READING },
  "policies:write": { role: "developer", scopes: ["manage"] },
  "settings:read": { role: "developer", scopes: READING },
  "settings:write": { role: "developer", scopes: ["manage"] },
  "keys:read": { role: "developer", scopes: READING },
  "members:read": { role: "developer", scopes: READING },
  "integrations:read": { role: "developer", scopes: READING },
  "integrations:write": { role: "admin", scopes: ["manage"] },
  "policies:protect": { role: "admin", scopes: ["manage"] },
  "keys:write": { role: "admin", scopes: ["manage"] },
  "members:write": { role: "admin", scopes: ["manage"] },
  "invitations:read": { role: "admin", scopes: READING },
  "invitations:create": { role: "admin", scopes: [] },
  "workspace:write": { role: "admin", scopes: ["manage"] },
} satisfies Record<string, Requirements>;

export type Permission = keyof typeof PERMISSIONS;

export function requirementsOf(permission: Permission): Requirements {
  return PERMISSIONS[permission];
}

export function can(role: Role, permission: Permission): boolean {
  const { role: least, reviewer = false } = requirementsOf(permission);
  return role === "reviewer" ? reviewer : RUNGS.indexOf(role) >= RUNGS.indexOf(least);
}

export function rolesThatCan(permission: Permission): Role[] {
  return ROLES.filter((role) => can(role, permission));
}
