import { describe, expect } from "vitest";
import { Api } from "../support/api";
import { sharedServer, test } from "../support/fixtures";
import { PASSWORD, signIn, signOut, trySignIn, withSession } from "../support/member";
import { uniqueEmail } from "../support/workspace";

const { url } = sharedServer;
const statusOf = async (caller, path = "/api/workspace") => (await caller.send("GET", path)).status;

describe("a session", () => {
  test("starts from an address as people type it, in a cookie that scripts cannot read", async ({
    workspace,
  }) => {
    const { cookie, headers } = await trySignIn(url, ` ${workspace.email.toUpperCase()} `);
    expect(await withSession(url, cookie).get("/api/me")).toMatchObject({ email: workspace.email });
    expect(headers.getSetCookie().find((line) => line.startsWith(cookie))).toMatch(
      /HttpOnly.*SameSite=(Lax|Strict)/i,
    );
  });

  test("ends on the server at sign-out, and the account's others go on", async ({ workspace }) => {
    const cookie = await signIn(url, workspace.email);
    expect(await statusOf(withSession(url, cookie))).toBe(200);
    await signOut(url, cookie);
    expect(await statusOf(withSession(url, cookie))).toBe(401);
    expect(await statusOf(await workspace.session())).toBe(200);
  });

  test("ends everywhere when the password changes", async ({ workspace }) => {
    const member = await workspace.addMember("viewer");
    const elsewhere = withSession(url, await signIn(url, member.email));
    const change = (current_password) =>
      member.send("POST", "/api/me/password", { current_password, new_password: "a brand new password" });

    expect((await change("not the password")).status).toBeOneOf([400, 403]);
    expect(await statusOf(elsewhere)).toBe(200);
    expect((await change(PASSWORD)).status).toBe(200);
    expect([await statusOf(member), await statusOf(elsewhere)]).toEqual([401, 401]);
    expect(await trySignIn(url, member.email)).toMatchObject({
      cookie: undefined,
      error: "CredentialsSignin",
    });
    await signIn(url, member.email, "a brand new password");
  });

  test("and a token follow a role change and a removal from the next request", async ({
    workspace,
    admin,
  }) => {
    const member = await workspace.addMember("developer");
    const callers = [member, await member.createToken()];
    const statuses = () => Promise.all(callers.map((caller) => statusOf(caller, "firewall/approvals")));

    expect(await statuses()).toEqual([200, 200]);
    await admin.put(`members/${member.id}`, { role: "viewer" });
    expect(await statuses()).toEqual([403, 403]);
    await admin.delete(`members/${member.id}`);
    expect(await statuses()).toEqual([401, 401]);
  });

  test("cannot be used by another site", async ({ workspace, agent }) => {
    const { origin: _origin, ...headers } = (await workspace.session()).headers;
    const id = await agent.hold();
    for (const origin of [
      {},
      { origin: "https://elsewhere.example" },
      { origin: "null" },
      { origin: `${url}0` },
    ]) {
      const reply = await new Api(url, headers).send(
        "PATCH",
        `/api/workspace/firewall/approvals/${id}`,
        { decision: "approved" },
        origin,
      );
      expect(reply.status, JSON.stringify(origin)).toBe(403);
    }
    expect(await agent.poll(id)).toMatchObject({ state: "pending" });
  });
});

describe("members", () => {
  const guest = new Api(`${url}/api/invitations/`);
  async function invite(workspace, email, role = "developer") {
    const invitation = await (await workspace.session()).post("invitations", { email, role });
    expect(invitation.url).toContain(`${url}/invite#`);
    return { ...invitation, token: invitation.url.split("#")[1] };
  }

  test("join by a link that works once", async ({ workspace }) => {
    const email = uniqueEmail("reviewer");
    const { token } = await invite(workspace, email.toUpperCase());

    expect(await guest.post("preview", { token })).toEqual({
      workspace_id: workspace.id,
      workspace_name: "Acme",
      email,
      role: "developer",
      has_account: false,
      has_password: false,
      can_create_account: true,
    });
    expect((await guest.send("POST", "accept", { token, password: "short" })).status).toBe(400);
    const accept = () => guest.send("POST", "accept", { token, name: "Reviewer", password: PASSWORD });
    expect((await Promise.all([accept(), accept()])).map(({ status }) => status).sort()).toEqual([200, 404]);
    expect(await withSession(url, await signIn(url, email)).get("/api/me")).toMatchObject({
      name: "Reviewer",
      workspaces: [{ id: workspace.id, role: "developer" }],
    });
  });

  test("cannot join by a revoked link", async ({ workspace, admin }) => {
    const { id, token } = await invite(workspace, uniqueEmail("reviewer"));
    await admin.delete(`invitations/${id}`);
    expect((await guest.send("POST", "accept", { token, password: PASSWORD })).status).toBe(404);
  });

  test("who have an account join with its password, which an invitation cannot replace", async ({
    workspace,
  }) => {
    const email = uniqueEmail("viewer");
    await workspace.admit("viewer", email);
    const second = await (await workspace.session()).post("/api/workspaces", { name: "Second" });
    const there = withSession(url, (await workspace.session()).headers.cookie, second.id);
    const token = (await there.post("invitations", { email, role: "admin" })).url.split("#")[1];

    expect(await guest.post("preview", { token })).toMatchObject({ has_account: true });
    expect(
      (await guest.send("POST", "accept", { token, password: "someone else's guess" })).status,
    ).toBeOneOf([400, 401, 403]);
    expect(await guest.post("accept", { token, password: PASSWORD })).toEqual({
      workspace_id: second.id,
      email,
    });
  });

  test("always include an admin", async ({ admin }) => {
    const [{ id }] = await admin.list("members");
    expect((await admin.send("DELETE", `members/${id}`)).status).toBe(409);
    expect((await admin.send("PUT", `members/${id}`, { role: "developer" })).status).toBe(409);
  });

  test("see and revoke their own tokens, and an admin everyone's", async ({ workspace, admin }) => {
    const member = await workspace.addMember("developer");
    const byToken = await member.createToken(["read"]);
    const [own, ...others] = await member.list("tokens");
    expect([own.member_email, others]).toEqual([member.email, []]);
    const admins = (await admin.list("tokens")).find(({ id }) => id !== own.id);
    expect((await member.send("DELETE", `tokens/${admins.id}`)).status).toBe(404);

    expect(await statusOf(byToken)).toBe(200);
    await admin.delete(`tokens/${own.id}`);
    expect(await statusOf(byToken)).toBe(401);
  });
});
