import { expect, onTestFinished, test } from "vitest";
import { readConfig } from "@/lib/base/runtime/read-config";
import { openDatabase } from "@/lib/db/open";
import { write } from "@/lib/db/write";
import { Api } from "../support/api";
import { cliJson, runCli } from "../support/cli";
import { ownServer, times } from "../support/fixtures";
import { startIdentityProvider, type Claims } from "../support/identity-provider";
import { PASSWORD, signIn, signOut, trySignIn, withSession } from "../support/member";
import { followSignOn } from "../support/sign-on";
import { addWorkspace, setUpOwner } from "../support/workspace";

const verified = (email: string, sub = `id of ${email}`): Claims => ({ sub, email, email_verified: true });

async function signOnServer({
  env = {},
  ...options
}: { env?: object } & Parameters<typeof startIdentityProvider>[0] = {}) {
  const provider = await startIdentityProvider(options);
  onTestFinished(provider.stop);
  const server = await ownServer({ env: { ...provider.env, ...env } });
  const { url } = server;
  provider.register(url);

  function signOn(person?: Claims, alter?: (address: URL) => void) {
    provider.person = person;
    return followSignOn(url, { alter });
  }
  const me = (cookie: string) => withSession(url, cookie).send("GET", "/api/me");
  return { server, url, provider, signOn, me };
}

test("an invited, verified address gets in, and nobody else", async () => {
  const { server, url, provider, signOn, me } = await signOnServer();
  const owner = await setUpOwner(server);
  const [first, second] = [await addWorkspace(server, owner), await addWorkspace(server, owner)];
  const email = "kim@example.com";
  await (await first.session()).post("invitations", { email, role: "developer" });
  await (await second.session()).post("invitations", { email, role: "viewer" });
  await (await first.session()).post("invitations", { email: "late@example.com", role: "admin" });
  const database = await openDatabase(readConfig(server.env));
  await write(({ db }) =>
    db.invitation.updateMany({ where: { role: "admin" }, data: { expiresAt: new Date(0) } }),
  );
  await database.close();

  const refused: [Claims | undefined, string][] = [
    [verified("stranger@example.com"), "NotInvited"],
    [verified("late@example.com"), "NotInvited"],
    [{ sub: "a", email, email_verified: false }, "EmailUnverified"],
    [{ sub: "a", email, email_verified: "false" }, "EmailUnverified"],
    [{ sub: "a", email }, "EmailUnverified"],
    [{ sub: "a", email_verified: true }, "EmailUnverified"],
    [verified("\u212Aim@example.com", "a"), "EmailUnverified"],
    [undefined, "Callback"],
  ];
  for (const [person, error] of refused) {
    const result = await signOn(person);
    expect(result, JSON.stringify(person)).toMatchObject({ error, cookie: "" });
    expect(result.address.searchParams.get("callbackUrl")).toBe(`${url}/approvals/some-id`);
  }

  const person = { ...verified("Kim@Example.COM", "kim"), name: "Invited developer" };
  const [{ cookie, address }, ...others] = await times(3, () => signOn(person));
  expect(others.map(({ error }) => error)).toEqual([null, null]);
  expect(address.href).toBe(`${url}/approvals/some-id`);
  expect((await me(cookie)).body).toMatchObject({
    email,
    name: "Invited developer",
    has_password: false,
    workspaces: [
      { id: first.id, role: "developer" },
      { id: second.id, role: "viewer" },
    ],
  });
  expect(await second.admin.list("invitations")).toEqual([]);
  const entries = (await second.admin.list("audit")).filter(({ actor }) => actor.email === email);
  expect(entries).toMatchObject([
    { action: "member_identity_link", details: { after: { issuer: provider.issuer, subject: "kim" } } },
    { action: "member_add" },
  ]);

  await signOut(url, cookie);
  expect((await me(cookie)).status).toBe(401);
  expect((await me(others[0].cookie)).status).toBe(200);
  for (const { admin } of [first, second]) {
    await admin.delete(`members/${(await admin.list("members")).find((row) => row.email === email).id}`);
  }
  expect((await me(others[0].cookie)).status).toBe(401);
  expect((await signOn(person)).error).toBe("NotInvited");
});

test("Entra ID's xms_edov, or a trusted domain, stands in for email_verified", async () => {
  const env = { HOLDPOINT_OIDC_TRUSTED_DOMAINS: " @Example.ORG, example.net," };
  const { server, signOn, me } = await signOnServer({ env, claimsInIdToken: true, userinfo: true });
  const admin = await (await addWorkspace(server, await setUpOwner(server))).session();
  for (const email of ["kim@example.com", "kim@example.org", "kim@example.net"])
    await admin.post("invitations", { email, role: "viewer" });

  const cases: [Omit<Claims, "sub">, string | null][] = [
    [{ email: "kim@example.com" }, "EmailUnverified"],
    [{ email: "kim@example.com", xms_edov: false }, "EmailUnverified"],
    [{ email: "kim@example.org", xms_edov: false }, "EmailUnverified"],
    [{ email: "stranger@example.org" }, "NotInvited"],
    [{ email: "Kim@Example.com", xms_edov: true }, null],
    [{ email: "kim@example.org" }, null],
    [{ email: "kim@example.net", email_verified: false }, null],
  ];
  for (const [claims, refusal] of cases) {
    const { error, cookie } = await signOn({ sub: claims.email, ...claims });
    expect([error, (await me(cookie)).body.email], JSON.stringify(claims)).toEqual([
      refusal,
      refusal ? undefined : claims.email.toLowerCase(),
    ]);
  }
});

test("an answer that cannot be checked lets nobody in, and the log has the cause but no secret", async () => {
  const { server, provider, signOn } = await signOnServer();
  const person = verified((await setUpOwner(server)).email);
  const unchecked = { error: "OAuthCallback", cookie: "" };
  const secrets = [provider.env.HOLDPOINT_OIDC_CLIENT_SECRET];
  for (const [path, parameter] of [
    ["/auth", "nonce"],
    ["/auth", "code_challenge"],
    ["/api/auth/callback/oidc", "state"],
  ]) {
    const result = await signOn(person, ({ pathname, searchParams }) => {
      if (pathname === path) searchParams.set(parameter, "x".repeat(43));
      secrets.push(...searchParams.getAll("code"));
    });
    expect(result, parameter).toMatchObject(unchecked);
  }
  expect((await signOn(person)).error).toBeNull();

  await server.restart({ HOLDPOINT_OIDC_CLIENT_SECRET: "mistyped" });
  expect(await signOn(person)).toMatchObject(unchecked);
  provider.stop();
  expect((await signOn(person)).error).toBe("OAuthSignin");

  await server.kill();
  expect(server.output()).toMatch(/nonce mismatch[^]*invalid_client[^]*ECONNREFUSED/);
  expect(secrets).toHaveLength(4);
  for (const secret of secrets) expect(server.output()).not.toContain(secret);
});

test("an account goes neither to whoever used its link, nor to the address's next holder", async () => {
  const { server, url, signOn, me } = await signOnServer({ claimsInIdToken: true });
  const owner = await setUpOwner(server);
  const [theirs, real] = [await addWorkspace(server, owner), await addWorkspace(server, owner)];
  const email = "finance@example.com";
  const squatter = await theirs.addMember("admin", email);
  const token = await squatter.createToken();
  await squatter.post("invitations", { email: "friend@example.com", role: "admin" });
  await (await real.session()).post("invitations", { email, role: "admin" });

  const { cookie } = await signOn(verified(email));
  expect((await me(cookie)).body.workspaces).toHaveLength(2);
  expect((await me(squatter.cookie)).status).toBe(401);
  expect((await token.send("GET", "members")).status).toBe(401);
  expect((await trySignIn(url, email)).error).toBe("CredentialsSignin");
  expect(await theirs.admin.list("invitations")).toEqual([]);

  expect(await signOn({ sub: "no word on the address", email })).toMatchObject({ error: "EmailUnverified" });

  const third = await addWorkspace(server, owner);
  await expect(third.admit("viewer", email)).rejects.toThrow("wrong_password");
  expect(await signOn(verified(email, "a new hire"))).toMatchObject({ error: "OtherIdentity", cookie: "" });
  expect(await third.admin.list("invitations")).toHaveLength(1);

  await cliJson(["member", "reset-sign-on", "--email", email], server.env);
  expect((await me(cookie)).status).toBe(401);
  expect((await signOn(verified(email, "a new hire"))).error).toBeNull();
  expect((await signOn(verified(email))).error).toBe("OtherIdentity");

  // Whoever runs the server made this account, so it keeps its password.
  expect((await signOn({ ...verified(owner.email), email_verified: "true" })).error).toBeNull();
  expect((await me(await signIn(url, owner.email))).body.has_password).toBe(true);
});

test("proving an address gathers its accounts, and ends what their holders set up", async () => {
  const { server, url, signOn, me } = await signOnServer();
  const owner = await setUpOwner(server);
  const [first, second, third] = await times(3, () => addWorkspace(server, owner));
  const earlier = await first.addMember("admin");
  const { email } = earlier;
  await earlier.post("invitations", { email: "friend@example.com", role: "admin" });
  const link = (await (await second.session()).post("invitations", { email, role: "viewer" })).url;
  const acceptance = { token: link.split("#")[1], password: "a second password", new_account: true };
  await new Api(url).post("/api/invitations/accept", acceptance);
  const add = `member add --workspace-id ${third.id} --role viewer --email ${email}`.split(" ");
  await cliJson(add, { ...server.env, HOLDPOINT_PASSWORD: "the operator's choice" });

  const { cookie } = await signOn(verified(email));
  expect((await me(cookie)).body.workspaces.map(({ id }) => id)).toEqual([first.id, second.id, third.id]);
  expect((await me(earlier.cookie)).status).toBe(401);
  for (const password of [PASSWORD, acceptance.password])
    expect((await trySignIn(url, email, password)).error).toBe("CredentialsSignin");
  expect((await me(await signIn(url, email, "the operator's choice"))).body.workspaces).toHaveLength(3);
  expect(await first.admin.list("audit?action=invitation_revoke")).toHaveLength(1);
});

test("with passwords off, set-up and the commands need none, and no route takes one", async () => {
  const { server, url, signOn } = await signOnServer({ env: { HOLDPOINT_PASSWORDS: "Off" } });
  const { env } = server;
  const anyone = new Api(url);
  const refusal = { status: 403, body: { error: { code: "passwords_off" } } };
  const setup = {
    token: new URL(server.setupLink).hash.slice(1),
    workspace: "First",
    email: "a@example.com",
  };
  expect(await anyone.send("POST", "/api/setup", { ...setup, password: PASSWORD })).toMatchObject(refusal);
  await anyone.post("/api/setup", setup);
  const { workspace_id } = await cliJson(["setup", "--workspace", "Second", "--email", "b@example.com"], env);
  const add = ["member", "add", "--workspace-id", String(workspace_id), "--role", "viewer", "--email"];
  await cliJson([...add, "c@example.com"], env);
  for (const email of ["b@example.com", "c@example.com"])
    expect((await signOn(verified(email))).error).toBeNull();

  const { cookie } = await signOn(verified(setup.email));
  const admin = withSession(url, cookie);
  const change = { current_password: PASSWORD, new_password: PASSWORD };
  expect(await admin.send("POST", "/api/me/password", change)).toMatchObject(refusal);
  const invitation = await admin.post("invitations", { email: "d@example.com", role: "viewer" });
  const acceptance = { token: new URL(invitation.url).hash.slice(1), password: PASSWORD };
  expect(await anyone.send("POST", "/api/invitations/accept", acceptance)).toMatchObject(refusal);
  const reset = await runCli(["member", "reset-password", "--email", setup.email], env);
  expect(reset).toMatchObject({ code: 1, stderr: expect.stringContaining("Passwords are turned off") });
});

test("turning passwords off ends the sessions that began with one, and no others", async () => {
  const { server, url, signOn, me } = await signOnServer();
  const owner = await setUpOwner(server);
  const { cookie } = await signOn(verified(owner.email));
  expect((await me(owner.cookie)).status).toBe(200);

  await server.restart({ HOLDPOINT_PASSWORDS: "off" });
  expect([(await me(owner.cookie)).status, (await me(cookie)).status]).toEqual([401, 200]);
  await expect(signIn(url, owner.email)).rejects.toThrow();
  expect(Object.keys(await new Api(url).get("/api/auth/providers"))).toEqual(["oidc"]);
});
