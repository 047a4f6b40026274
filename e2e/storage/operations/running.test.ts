import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { connect, createServer, type AddressInfo } from "node:net";
import { expect, inject, onTestFinished } from "vitest";
import { prodWrite, RETRY_HEADER } from "../../support/agent";
import { Api } from "../../support/api";
import { database, ownGate, test, times } from "../../support/fixtures";
import { until } from "../../support/wait";

const METRICS_TOKEN = "a-metrics-token-for-tests";

test("metrics need their token, and each request is one JSON line under its id", async () => {
  const { server, workspace, admin, agent } = await ownGate({
    env: { HOLDPOINT_METRICS_TOKEN: METRICS_TOKEN },
  });
  const [first] = await times(3, (n) => agent.hold(prodWrite({ n })));
  await admin.approve(first);
  await agent.poll(first);
  const reply = await agent.send("GET", "/api/v1/made-up?code=private");
  const page = await agent.send("GET", "/sign-in");

  for (const caller of [new Api(server.url), agent, admin])
    expect((await caller.send("GET", "/metrics")).status).toBe(401);
  const { text } = await new Api(server.url, { authorization: `Bearer ${METRICS_TOKEN}` }).send(
    "GET",
    "/metrics",
  );
  expect(text.split("\n")).toEqual(
    expect.arrayContaining([
      "holdpoint_database_up 1",
      'holdpoint_verdicts_total{verdict="pending_approval"} 3',
      `holdpoint_approvals_pending{workspace="${workspace.id}"} 2`,
      'holdpoint_http_request_duration_seconds_count{method="GET",route="/api/v1/firewall/approvals/:id",status="200"} 1',
      expect.stringMatching(/^process_resident_memory_bytes \d+/),
    ]),
  );
  expect(text).not.toContain("made-up");

  for (const [{ headers, status }, path] of [
    [reply, "/api/v1/made-up"],
    [page, "/sign-in"],
  ] as const) {
    const id = headers.get("x-orca-request-id");
    const line = await until("the log line", () => server.log().find(({ request_id }) => request_id === id));
    expect(line).toMatchObject({ level: "info", method: "GET", path, status, address: "127.0.0.1" });
  }
});

test("SIGTERM answers waiting polls, ends streams and lets a request under way finish", async () => {
  const { server, admin, agent } = await ownGate();
  const id = await agent.hold();
  // The server says "continue" once it has the request, so none of these can arrive after the signal.
  const begin = async (method: string, path: string) => {
    const outgoing = request(new URL(path, agent.base), {
      method,
      headers: { ...agent.headers, expect: "100-continue" },
    });
    const status = once(outgoing, "response").then(([response]) => response.resume().statusCode);
    await once(outgoing, "continue");
    return { outgoing, status };
  };
  const polls = await times(5, () => begin("GET", `approvals/${id}?wait=55`));
  const slow = await begin("POST", "evaluate");
  const stream = await fetch(`${admin.base}stream`, { headers: admin.headers });

  const exited = server.terminate();
  expect(await Promise.all(polls.map(({ status }) => status))).toEqual(Array(5).fill(200));
  await stream.text();
  slow.outgoing.end(JSON.stringify(prodWrite({ late: true })));
  expect(await slow.status).toBe(200);
  expect(await exited).toBe(0);
  await server.restart();
  expect(await admin.list("firewall/approvals")).toHaveLength(2);
});

const hasPrlimit = spawnSync("prlimit", ["--version"]).status === 0;

test.runIf(database === "sqlite" && hasPrlimit)(
  "a disk that takes no more gives 503 until there is room",
  async () => {
    const { server, admin, agent } = await ownGate();
    const [approved, pending] = await times(2, (n) => agent.hold(prodWrite({ n })));
    await admin.approve(approved);
    const limitFiles = (bytes) => execFileSync("prlimit", [`--pid=${server.pid()}`, `--fsize=${bytes}:`]);

    limitFiles(0);
    const refused = await Promise.all([
      agent.send("POST", "evaluate", prodWrite({ n: 0 }), { [RETRY_HEADER]: approved }),
      agent.send("POST", "evaluate", { tool_name: "docs.read" }),
      agent.send("POST", "evaluate", prodWrite()),
      admin.send("PATCH", `firewall/approvals/${pending}`, { decision: "approved" }),
    ]);
    expect(refused.map(({ status }) => status)).toEqual([503, 503, 503, 503]);
    expect(await agent.poll(pending)).toMatchObject({ state: "pending" });

    expect((await agent.send("GET", "/readyz")).status).toBe(503);

    limitFiles("unlimited");
    await until("readiness", async () => (await agent.send("GET", "/readyz")).status === 200);
    expect(await agent.retry(approved, prodWrite({ n: 0 }))).toMatchObject({ verdict: "allow" });
    expect(await admin.list("firewall/events")).toHaveLength(3);
    expect(await admin.get("audit/status")).toMatchObject({ intact: true });
  },
);

test.runIf(database === "postgresql")("a dropped connection gives 503, and repeats nothing", async () => {
  const { hostname, port } = new URL(inject("clusterUrl"));
  let fatal: string | undefined;
  let losesCommitReply = false;
  const network = createServer((near) => {
    const far = connect(Number(port || 5432), hostname).on("error", () => {});
    near.on("data", (bytes) => {
      if (fatal && bytes.includes(fatal)) return far.end();
      if (losesCommitReply && bytes.includes("COMMIT"))
        far
          .unpipe(near)
          .once("data", () => near.destroy())
          .resume();
      far.write(bytes);
    });
    far.pipe(near.on("error", () => {}).on("close", () => far.end()));
  });
  await once(network.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void network.close());
  const url = new URL(inject("clusterUrl"));
  url.host = `127.0.0.1:${(network.address() as AddressInfo).port}`;
  const { admin, agent } = await ownGate({ clusterUrl: url.href });
  const id = await agent.hold();

  for (fatal of ["BEGIN", "SELECT", "COMMIT"]) {
    const replies = [
      await agent.send("POST", "evaluate", prodWrite({ fatal })),
      await admin.send("PATCH", `firewall/approvals/${id}`, { decision: "approved" }),
    ];
    expect(
      replies.map(({ status }) => status),
      fatal,
    ).toEqual([503, 503]);
  }

  fatal = undefined;
  expect(await admin.list("firewall/approvals")).toMatchObject([{ id }]);

  // These commits take effect, though the server never hears so. Doing them again would count each call twice.
  losesCommitReply = true;
  const replies = await times(20, () => agent.send("POST", "evaluate", { tool_name: "docs.read" }));
  losesCommitReply = false;
  expect(replies.map(({ status }) => status)).toEqual(Array(20).fill(503));
  expect(await admin.list("firewall/events")).toHaveLength(21);
});
