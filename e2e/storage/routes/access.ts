const RUNGS = ["viewer", "developer", "admin"];
export const ROLES = [...RUNGS, "reviewer"];
export const TOKEN_SCOPES = ["read", "manage", "decide"];
export const KEY_SCOPES = ["gateway", "relay", "events:write", "policies:read"];

export interface Caller {
  kind: "nobody" | "session" | "token" | "key" | "signature";
  role?: string;
  scope?: string;
}

/** The statuses that a caller may be refused with, or null if the request must succeed. */
export type Access = (caller: Caller) => number[] | null;

const member =
  (leastRole: string, scopes: string[]): Access =>
  ({ kind, role, scope }) => {
    if (kind !== "session" && kind !== "token") return [401];
    const hasRole = RUNGS.indexOf(role) >= RUNGS.indexOf(leastRole);
    return hasRole && (kind === "session" || scopes.includes(scope)) ? null : [403];
  };

export const anyScope = (leastRole: string) => member(leastRole, TOKEN_SCOPES);
export const reads = (leastRole: string) => member(leastRole, ["read", "manage"]);
export const manages = (leastRole: string) => member(leastRole, ["manage"]);
export const decides = member("developer", ["decide"]);
export const sessionOnly = (leastRole: string) => member(leastRole, []);

/** A reviewer is on no rung, and is refused unless the route's line has this. */
export const orReviewer =
  (access: Access): Access =>
  (caller) =>
    access(caller.role === "reviewer" ? { ...caller, role: "developer" } : caller);

/** The signed-in account's own routes, which belong to no workspace and know no tokens. */
export const account =
  (leastRole: string): Access =>
  (caller) =>
    caller.kind === "token"
      ? [401, 403]
      : sessionOnly(leastRole)(caller.role === "reviewer" ? { ...caller, role: "viewer" } : caller);

/** A viewer cannot add a device, and so finds none. */
export const ownDevice: Access = (caller) =>
  account("viewer")(caller) ?? (caller.role === "viewer" ? [404] : null);

export const key =
  (needed: string): Access =>
  ({ kind, scope }) =>
    kind !== "key" ? [401] : scope === needed ? null : [403];

export const signed: Access = ({ kind }) => (kind === "signature" ? null : [401]);
/** Only Slack's own signature opens this. */
export const slackOnly: Access = () => [401];
export const anyone: Access = () => null;
/** Only a link's own token opens these; no other credential stands in for it. */
export const linkOnly: Access = () => [404];
