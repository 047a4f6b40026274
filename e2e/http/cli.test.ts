import { describe, expect } from "vitest";
import { cliJson, runCli } from "../support/cli";
import { sharedServer, test } from "../support/fixtures";
import { PASSWORD, signIn, trySignIn, withSession } from "../support/member";
import { createWorkspace, uniqueEmail } from "../support/workspace";

const { url } = sharedServer;
const env = { ...sharedServer.env, HOLDPOINT_PASSWORD: PASSWORD };

describe("the CLI, beside a running server", () => {
  test("sets up an empty workspace and a token that works at once", async () => {
    const { admin, id } = await createWorkspace(sharedServer, { name: "From the shell" });
    expect(await admin.get("/api/workspace")).toMatchObject({ id, name: "From the shell", role: "admin" });
    expect(await admin.list("firewall/policies")).toEqual([]);
    expect(new Set((await admin.list("audit")).map(({ actor }) => actor.type))).toEqual(new Set(["cli"]));
  });

  test("adds a member, and resetting their password ends their sessions", async ({ workspace }) => {
    const email = uniqueEmail("reviewer");
    await cliJson(
      [
        "member",
        "add",
        "--workspace-id",
        String(workspace.id),
        "--email",
        email.toUpperCase(),
        "--role",
        "developer",
      ],
      env,
    );
    const session = withSession(url, await signIn(url, email));
    expect(await session.get("/api/workspace")).toMatchObject({ id: workspace.id, role: "developer" });

    await cliJson(["member", "reset-password", "--email", email], {
      ...env,
      HOLDPOINT_PASSWORD: "a recovered password",
    });
    expect((await session.send("GET", "/api/me")).status).toBe(401);
    expect(await trySignIn(url, email, "a recovered password")).toMatchObject({
      error: null,
      cookie: expect.any(String),
    });
  });

  test("names a mistake in one message, without a stack trace", async ({ workspace }) => {
    const here = ["--workspace-id", String(workspace.id)];
    for (const [args, changes, cause] of [
      [["member", "add", ...here, "--email", "new@example.com", "--role", "owner"], {}, /role/],
      [
        ["token", "create", ...here, "--email", "nobody@example.com", "--scopes", "read"],
        {},
        /nobody@example\.com/,
      ],
      [
        ["setup", "--workspace", "Acme", "--email", uniqueEmail("admin")],
        { HOLDPOINT_PASSWORD: "short" },
        /password/i,
      ],
    ]) {
      const { code, stdout, stderr } = await runCli(args, { ...env, ...changes });
      expect
        .soft({ code, stdout, stderr })
        .toEqual({ code: 1, stdout: "", stderr: expect.stringMatching(cause) });
      expect.soft(stderr).not.toMatch(/^\s+at /m);
    }
  });
});
