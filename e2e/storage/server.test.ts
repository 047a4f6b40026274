import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect } from "vitest";
import { prodWrite } from "../support/agent";
import { Api } from "../support/api";
import { database, ownGate, ownServer, test, times } from "../support/fixtures";
import { PASSWORD, signIn, trySignIn, withSession } from "../support/member";
import { postgresBinaries, startCluster } from "../support/postgres";
import { startReceiver } from "../support/receiver";
import { sql } from "../support/storage";
import { until } from "../support/wait";

describe("a new server", () => {
  test("is set up once, and throttles guesses at the admin's password", async () => {
    const server = await ownServer();
    const setUp = (token) =>
      new Api(server.url).send("POST", "/api/setup", {
        token,
        workspace: "Acme",
        email: "admin@example.com",
        password: PASSWORD,
      });
    const token = new URL(server.setupLink).hash.slice(1);

    expect(server.output()).toContain(database === "sqlite" ? server.dataDir : "PostgreSQL");
    for (const file of readdirSync(server.dataDir).filter((name) => name.includes("secret"))) {
      expect(statSync(join(server.dataDir, file)).mode & 0o777).toBe(0o600);
    }
    expect((await setUp("made-up")).status).toBe(404);
    expect((await times(2, () => setUp(token))).map(({ status }) => status).sort()).toEqual([201, 404]);
    const admin = withSession(server.url, await signIn(server.url, "admin@example.com"));
    expect(await admin.list("firewall/policies")).toMatchObject([{ is_default: true }]);

    const guesses = await times(15, (guess) =>
      trySignIn(server.url, "admin@example.com", `wrong password ${guess}`),
    );
    expect(new Set(guesses.map(({ error }) => error))).toEqual(new Set(["CredentialsSignin", "Throttled"]));
    expect(await trySignIn(server.url, "ADMIN@example.com")).toMatchObject({
      error: "Throttled",
      cookie: undefined,
    });
  });
});

describe("across a crash", () => {
  test("what was acknowledged stands, and a receiver that was down gets its webhook", async ({
    onTestFinished,
  }) => {
    const { server, workspace, admin, agent } = await ownGate();
    const receiver = await startReceiver(server);
    onTestFinished(receiver.stop);
    await workspace.notify(receiver);
    await receiver.stop();
    const [pending, approved, claimed] = await times(3, (index) => agent.hold(prodWrite({ index })));
    await until("a failed first try", async () =>
      (await admin.list("firewall/deliveries")).every(({ last_error }) => last_error),
    );
    await Promise.all([admin.approve(approved), admin.approve(claimed)]);
    await agent.retry(claimed, prodWrite({ index: 2 }));

    await server.kill();
    await receiver.start();
    await server.restart();

    await receiver.messageFor(pending);
    expect(await admin.list("firewall/events")).toHaveLength(4);
    expect(await agent.retry(pending, prodWrite({ index: 0 }))).toMatchObject({
      verdict: "pending_approval",
      approval_id: pending,
    });
    expect(await agent.retry(approved, prodWrite({ index: 1 }))).toMatchObject({ verdict: "allow" });
    expect(await agent.retry(claimed, prodWrite({ index: 2 }))).toMatchObject({
      verdict: "pending_approval",
      previous_approval_id: claimed,
    });
    expect(await (await workspace.session()).get("audit/status")).toMatchObject({ intact: true });
    expect(server.output().match(/\/setup#/g)).toHaveLength(1);
  });
});

describe("a server whose surroundings changed", () => {
  test("denies by a broken rule, shows a forged audit entry and keeps to the address guard", async ({
    onTestFinished,
  }) => {
    const { server, workspace, admin, agent } = await ownGate();
    const receiver = await startReceiver(server);
    onTestFinished(receiver.stop);
    await workspace.notify(receiver);
    const [id, odd] = await times(2, (index) => agent.hold(prodWrite({ index })));
    await Promise.all([receiver.messageFor(id), receiver.messageFor(odd), admin.approve(id)]);

    await sql(server.env, `UPDATE "Rule" SET "definitionJson" = replace("definitionJson", '"eq"', '"like"')`);
    await sql(
      server.env,
      `UPDATE "AuditEntry" SET action = 'forged' WHERE seq = 2 AND "workspaceId" = ${workspace.id}`,
    );
    await server.restart({ HOLDPOINT_OUTBOUND_ALLOW: "" });

    expect(await agent.retry(id, prodWrite({ index: 0 }))).toMatchObject({
      verdict: "deny",
      reason_code: "broken_rule",
    });
    expect(await agent.evaluate({ tool_name: "docs.read" })).toMatchObject({ verdict: "audit" });
    expect(await admin.get("audit/status")).toMatchObject({ intact: false, broken_at: 2 });

    const { id: deliveryId } = await admin.post("firewall/settings/test");
    const failure = await until("the refusal", async () =>
      (await admin.list("firewall/deliveries")).find(
        (delivery) => delivery.id === deliveryId && delivery.last_error,
      ),
    );
    expect(failure.last_error).toContain("HOLDPOINT_OUTBOUND_ALLOW");
    expect(receiver.messages.filter(({ body }) => body.event !== "firewall.approval.pending")).toEqual([]);

    await server.kill();
    expect(await server.cli(["serve"], { HOLDPOINT_SECRET: "another-secret-".repeat(4) })).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("HOLDPOINT_SECRET"),
    });
    await sql(server.env, `INSERT INTO _migrations (name) VALUES ('9999_from_the_future')`);
    expect(await server.cli(["serve"])).toMatchObject({ code: 1, stderr: expect.stringContaining("newer") });
  });

  test.runIf(database === "postgresql" && postgresBinaries())(
    "refuses every call while its database is away, then recovers",
    async ({ onTestFinished }) => {
      const cluster = await startCluster();
      onTestFinished(cluster.remove);
      const { admin, agent } = await ownGate({ clusterUrl: cluster.url });
      const id = await agent.hold();
      await admin.approve(id);

      await cluster.stop();
      const replies = [
        await agent.send("POST", "evaluate", prodWrite(), { "x-orcarouter-firewall-approval": id }),
        await agent.send("POST", "evaluate", { tool_name: "docs.read" }),
        await agent.send("GET", `approvals/${id}`),
        await admin.send("GET", "firewall/approvals"),
        await agent.send("GET", "/readyz"),
        await agent.send("GET", "/healthz"),
      ];
      await cluster.start();

      expect(replies.map(({ status }) => status)).toEqual([503, 503, 503, 503, 503, 200]);
      await until("the server to recover", async () => (await agent.send("GET", "/readyz")).status === 200);
      expect(await agent.retry(id)).toMatchObject({ verdict: "allow" });
    },
  );
});
