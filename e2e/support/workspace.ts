import { createHmac, randomBytes } from "node:crypto";
import type { Role } from "@/lib/features/access/roles";
import { Agent } from "./agent";
import { Api } from "./api";
import { cliJson } from "./cli";
import { PASSWORD, signIn, withSession, withToken, type Member } from "./member";
import type { ServerAddress } from "./server";
import { plantAccount, plantSession } from "./session";

export const WEBHOOK_SECRET = "a-webhook-secret-for-tests";

export const HOLD_PROD_WRITES = {
  label: "hold prod db writes",
  tool_name_glob: "db.write",
  verdict: "pending_approval",
  args_match: { clauses: [{ path: "$.connection", op: "eq", value: "prod" }] },
};

export const DENY_DESTRUCTIVE = {
  verdict: "deny",
  agent_message: "Ask an operator.",
  args_match: { clauses: [{ on: "call", path: "$.annotations.destructiveHint", op: "eq", value: true }] },
};

/** Accounts span workspaces, so tests that share a server each need their own address. */
export const uniqueEmail = (role: string) => `${role}-${randomBytes(4).toString("hex")}@example.com`;

export const signature = (secret: string, text: string) =>
  `sha256=${createHmac("sha256", secret).update(text).digest("hex")}`;

export class Workspace {
  #policyId?: number;

  constructor(
    readonly server: ServerAddress,
    readonly id: number,
    /** The admin's address. Every account's password is `PASSWORD`. */
    readonly email: string,
    /** The admin, by a token with the scopes `manage` and `decide`. */
    readonly admin: Member,
    private cookie?: string,
  ) {}

  /** The admin, signed in. */
  async session() {
    this.cookie ??= await signIn(this.server.url, this.email);
    return withSession(this.server.url, this.cookie, this.id);
  }

  /** The default policy's id. A workspace without one gets "Production". */
  async policyId(): Promise<number> {
    this.#policyId ??= (await this.admin.list("firewall/policies")).find((policy) => policy.is_default)?.id;
    this.#policyId ??= (
      await this.admin.post("firewall/policies", { name: "Production", is_default: true })
    ).id;
    return this.#policyId as number;
  }

  async addRule(rule: object = HOLD_PROD_WRITES) {
    return this.admin.post("firewall/rules", { policy_id: await this.policyId(), ...rule });
  }

  async addAgent(fields: object = {}) {
    const { id, key } = await this.admin.post("keys", { name: "deploy-bot", scopes: ["gateway"], ...fields });
    return new Agent(this.server.url, key, id);
  }

  /** Invites a member and accepts for them. Gives the member's id. */
  async admit(role: Role, email = uniqueEmail(role)): Promise<number> {
    const invitation = await (await this.session()).post("invitations", { email, role });
    const token = new URL(invitation.url).hash.slice(1);
    await plantAccount(this.server, email);
    await new Api(this.server.url).post("/api/invitations/accept", { token, password: PASSWORD });
    return (await this.admin.list("members")).find((member) => member.email === email).id;
  }

  /** A new member, signed in. */
  async addMember(role: Role, email = uniqueEmail(role)) {
    const id = await this.admit(role, email);
    const cookie = await plantSession(this.server, email);
    return Object.assign(withSession(this.server.url, cookie, this.id), { id, email, cookie });
  }

  configure(settings: object) {
    return this.admin.put("firewall/settings", settings);
  }

  /** Sends the workspace's webhooks to a receiver, signed with `WEBHOOK_SECRET`. */
  notify({ url }: { url: string }, settings: object = {}) {
    return this.configure({
      approval_webhook_url: url,
      approval_webhook_secret: WEBHOOK_SECRET,
      ...settings,
    });
  }

  /** Posts a callback, by default signed with `WEBHOOK_SECRET`, and gives the whole reply. */
  callback(id: string, body: object | string, signed?: string) {
    const raw = typeof body === "string" ? body : JSON.stringify(body);
    return new Api(this.server.url).send("POST", `/api/v1/firewall/approvals/${id}/callback`, raw, {
      "x-orca-signature": signed ?? signature(WEBHOOK_SECRET, `${id}\n${raw}`),
    });
  }
}

/** A workspace with an admin of its own, through two runs of the CLI. Empty unless `starter` is set. */
export async function createWorkspace(
  server: ServerAddress,
  { name = "Acme", email = uniqueEmail("admin"), starter = false } = {},
) {
  const env = { ...server.env, HOLDPOINT_PASSWORD: PASSWORD };
  const setup = ["setup", "--workspace", name, "--email", email, ...(starter ? ["--starter"] : [])];
  const { workspace_id: id } = await cliJson(setup, env);
  const create = [
    "token",
    "create",
    "--workspace-id",
    String(id),
    "--email",
    email,
    "--scopes",
    "manage,decide",
  ];
  const { token } = await cliJson(create, env);
  return new Workspace(server, id, email, withToken(server.url, token));
}

/** A signed-in admin, who can make workspaces over HTTP. Plain data, like `ServerAddress`. */
export interface Owner {
  email: string;
  cookie: string;
}

/** Uses up the server's set-up link. */
export async function setUpOwner(server: ServerAddress & { setupLink: string }): Promise<Owner> {
  const email = "admin@example.com";
  const token = new URL(server.setupLink).hash.slice(1);
  await new Api(server.url).post("/api/setup", { token, workspace: "First", email, password: PASSWORD });
  return { email, cookie: await plantSession(server, email) };
}

/** One more workspace of the owner's: far cheaper than `createWorkspace`. Empty unless `starter` is set. */
export async function addWorkspace(
  server: ServerAddress,
  owner: Owner,
  { name = "Acme", starter = false } = {},
) {
  const { id } = await withSession(server.url, owner.cookie).post("/api/workspaces", { name });
  const admin = await withSession(server.url, owner.cookie, id).createToken();
  if (!starter) {
    for (const policy of await admin.list("firewall/policies"))
      await admin.delete(`firewall/policies/${policy.id}`);
  }
  return new Workspace(server, id, owner.email, admin, owner.cookie);
}
