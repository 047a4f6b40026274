import { describe, expect } from "vitest";
import { Api } from "../support/api";
import { cliJson, runCli } from "../support/cli";
import { freshWorkspace, sharedServer, test, times } from "../support/fixtures";
import { PASSWORD, signIn, trySignIn, withSession } from "../support/member";
import { uniqueEmail, WEBHOOK_SECRET, type Workspace } from "../support/workspace";

const { url, env } = sharedServer;
const OTHER_PASSWORD = "quite another password";
const guest = new Api(`${url}/api/invitations/`);

async function invite(workspace: Workspace, email: string) {
  const invitation = await (await workspace.session()).post("invitations", { email, role: "admin" });
  return invitation.url.split("#")[1];
}

const joinApart = async (workspace: Workspace, email: string, password = OTHER_PASSWORD) =>
  guest.send("POST", "accept", { token: await invite(workspace, email), password, new_account: true });

const reachOf = async (cookie: string) =>
  (await withSession(url, cookie).get("/api/me")).workspaces.map(({ id }) => id);
const reachWith = async (email: string, password: string) => reachOf(await signIn(url, email, password));

test("removal from one workspace ends no session or token in another", async ({ workspace, admin }) => {
  const other = await freshWorkspace();
  const member = await workspace.addMember("developer");
  await other.admit("developer", member.email);
  const token = await withSession(url, member.cookie, other.id).createToken();

  await admin.delete(`members/${member.id}`);
  expect(await reachOf(member.cookie)).toEqual([other.id]);
  expect((await token.send("GET", "members")).status).toBe(200);
  expect((await member.send("GET", "members")).status).toBe(404);
});

describe("an address that nobody has proved", () => {
  test("joins a second workspace apart, and neither account reaches the other", async ({ workspace }) => {
    const second = await freshWorkspace();
    const first = await workspace.addMember("admin");
    const { email } = first;

    expect((await joinApart(second, email, PASSWORD)).body.error?.code).toBe("password_in_use");
    expect((await joinApart(second, email)).status).toBe(200);
    const cookie = await signIn(url, email, OTHER_PASSWORD);
    expect(await reachOf(cookie)).toEqual([second.id]);
    expect(await reachOf(first.cookie)).toEqual([workspace.id]);

    const change = async (current_password: string, new_password: string) =>
      (await first.send("POST", "/api/me/password", { current_password, new_password })).status;
    await first.put("/api/me", { name: "Someone else" });
    expect(await change(OTHER_PASSWORD, "a third password")).toBe(403);
    expect(await change(PASSWORD, OTHER_PASSWORD)).toBe(409);
    expect(await change(PASSWORD, "a third password")).toBe(200);
    expect(await reachWith(email, "a third password")).toEqual([workspace.id]);
    expect(await reachWith(email, OTHER_PASSWORD)).toEqual([second.id]);
    expect(await withSession(url, cookie).get("/api/me")).toMatchObject({ name: email });
  });

  test("accepted twice at once leaves every account that was made able to sign in", async () => {
    const email = uniqueEmail("twice");
    const workspaces = await times(2, () => freshWorkspace());
    const replies = await times(2, (n) => joinApart(workspaces[n], email, `${OTHER_PASSWORD} ${n}`));
    for (const [n, { status }] of replies.entries()) {
      const password = `${OTHER_PASSWORD} ${n}`;
      if (status === 409) await joinApart(workspaces[n], email, password);
      expect(await reachWith(email, password)).toEqual([workspaces[n].id]);
    }
  });

  test("gains nothing from the commands, unless they name its account", async ({ workspace }) => {
    const [second, third] = await times(2, () => freshWorkspace());
    const { email, cookie } = await workspace.addMember("admin");
    const add = ({ id }: Workspace) =>
      `member add --workspace-id ${id} --role admin --email ${email}`.split(" ");
    const chosen = (password: string) => ({ ...env, HOLDPOINT_PASSWORD: password });

    await cliJson(add(second), chosen(OTHER_PASSWORD));
    const founded = await cliJson(["setup", "--workspace", "New", "--email", email], env);
    expect(await reachOf(cookie)).toEqual([workspace.id]);
    expect(await reachWith(email, OTHER_PASSWORD)).toEqual([second.id, founded.workspace_id]);
    await cliJson([...add(third), "--member-of", String(workspace.id)], env);
    expect(await reachOf(cookie)).toEqual([workspace.id, third.id]);

    const reset = ["member", "reset-password", "--email", email];
    expect(await runCli(reset, chosen("a third password"))).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("--member-of"),
    });
    await cliJson([...reset, "--member-of", String(second.id)], chosen("a third password"));
    expect((await trySignIn(url, email, OTHER_PASSWORD)).error).toBe("CredentialsSignin");
    expect(await reachOf(cookie)).toEqual([workspace.id, third.id]);
  });
});

test("no link makes a second account for a proved address", async ({ workspace }) => {
  const email = uniqueEmail("proved");
  await cliJson(["setup", "--workspace", "Own", "--email", email], { ...env, HOLDPOINT_PASSWORD: PASSWORD });
  const token = await invite(workspace, email);
  expect(await guest.post("preview", { token })).toMatchObject({ can_create_account: false });
  expect((await joinApart(workspace, email)).body.error.code).toBe("account_exists");
});

test("a rename is audited in each of the person's workspaces", async ({ workspace }) => {
  const other = await freshWorkspace();
  const member = await workspace.addMember("developer");
  await other.admit("viewer", member.email);
  await times(2, () => member.put("/api/me", { name: "Ada" }));
  for (const { admin } of [workspace, other]) {
    expect((await admin.list("audit")).filter(({ action }) => action === "member_rename")).toMatchObject([
      { actor: { email: member.email }, details: { before: { name: member.email }, after: { name: "Ada" } } },
    ]);
  }
});

test.for(["demoted", "removed"])(
  "the invitations that end with a %s admin are audited",
  async (fate, { workspace, admin }) => {
    const member = await workspace.addMember("admin");
    const { id, email } = await member.post("invitations", { email: uniqueEmail("friend"), role: "admin" });
    await (fate === "removed"
      ? admin.delete(`members/${member.id}`)
      : admin.put(`members/${member.id}`, { role: "developer" }));
    expect(await admin.list("audit?action=invitation_revoke")).toMatchObject([
      { actor: { email: workspace.email }, target: { id, name: email } },
    ]);
  },
);

test("a role is not changed from one that the admin has not seen", async ({ workspace, admin }) => {
  const path = `members/${await workspace.admit("viewer")}`;
  const change = (seen: string) => admin.send("PUT", path, { role: "admin", expected: { role: seen } });
  expect((await change("developer")).body.error.code).toBe("stale_value");
  expect((await change("viewer")).body).toMatchObject({ role: "admin" });
});

test("a departure names who set the webhook secret, while it can decide", async ({ workspace, admin }) => {
  const member = await workspace.addMember("developer");
  const setBy = async () => (await admin.get(`members/${member.id}/departure`)).webhook_secret_set_by;
  expect(await setBy()).toBeNull();
  await member.put("firewall/settings", { approval_webhook_secret: WEBHOOK_SECRET });
  await workspace.configure({ approval_callback_enabled: false });
  expect(await setBy()).toBeNull();
  await workspace.configure({ approval_callback_enabled: true });
  expect(await setBy()).toBe("this_member");
  await workspace.configure({ approval_webhook_secret: `another ${WEBHOOK_SECRET}` });
  expect(await setBy()).toBe("someone_else");
});
