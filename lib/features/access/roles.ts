export const ROLES = ["viewer", "developer", "admin"] as const;
export type Role = (typeof ROLES)[number];

export const TOKEN_SCOPES = ["read", "manage", "decide"] as const;
export type TokenScope = (typeof TOKEN_SCOPES)[number];

export const KEY_SCOPES = ["gateway", "relay", "events:write", "policies:read"] as const;
export type KeyScope = (typeof KEY_SCOPES)[number];

const READING: TokenScope[] = ["read", "manage"];

/** The least role that has each permission, and the token scopes that carry it. With none, it takes a session. */
const PERMISSIONS = {
  "workspace:read": { role: "viewer", scopes: [...TOKEN_SCOPES] },
  "policies:read": { role: "viewer", scopes: READING },
  "events:read": { role: "viewer", scopes: READING },
  "tokens:read": { role: "viewer", scopes: READING },
  "tokens:create": { role: "viewer", scopes: [] },
  "tokens:revoke": { role: "viewer", scopes: ["manage"] },
  "approvals:read": { role: "developer", scopes: [...TOKEN_SCOPES] },
  "approvals:decide": { role: "developer", scopes: ["decide"] },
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
} satisfies Record<string, { role: Role; scopes: TokenScope[] }>;

export type Permission = keyof typeof PERMISSIONS;

export function requirementsOf(permission: Permission): { role: Role; scopes: TokenScope[] } {
  return PERMISSIONS[permission];
}

export function can(role: Role, permission: Permission): boolean {
  return ROLES.indexOf(role) >= ROLES.indexOf(PERMISSIONS[permission].role);
}

export function rolesThatCan(permission: Permission): Role[] {
  return ROLES.filter((role) => can(role, permission));
}
