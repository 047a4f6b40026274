import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { spawnCli } from "../support/cli";
import { signIn, withSession, type Member } from "../support/member";
import { verifyLog } from "../support/verify-log";
import { freePort, until } from "../support/wait";

const DAY_MS = 86_400_000;
const folder = mkdtempSync(join(tmpdir(), "holdpoint-test-"));
let demo: ReturnType<typeof spawnCli>;
let admin: Member;
let output = "";

beforeAll(async () => {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  demo = spawnCli(["demo"], { PORT: String(port), TMPDIR: folder });
  for (const stream of [demo.stdout, demo.stderr]) stream.on("data", (chunk) => (output += chunk));
  await until("the demo's last hold", () => /files\.delete +held/.test(output), 50_000);
  const [, email, password] = /Email: +(\S+)\s+Password: (\S+)\n/.exec(output);
  admin = withSession(url, await signIn(url, email, password));
});

afterAll(() => {
  demo.kill("SIGKILL");
  rmSync(folder, { recursive: true });
});

test("the demo has a week of history in order, and its audit log verifies", async () => {
  const times = (await admin.list("firewall/events")).map(({ at }) => Date.parse(at));
  expect(times).toEqual(times.toSorted((a, b) => b - a));
  expect(Math.round((times[0] - times.at(-1)) / DAY_MS)).toBe(7);

  const { holds } = await admin.get("firewall/insights?range=30d");
  expect(holds.pending).toBe(7);
  for (const state of ["approved", "rejected", "expired"]) expect(holds[state], state).toBeGreaterThan(0);
  expect(await verifyLog(admin)).toMatchObject({ ok: true });
});

test("whatever names a row says that it is a sample", async () => {
  const members = await admin.list("members");
  const named = [
    await admin.get("/api/workspace"),
    ...members,
    ...(await admin.list("keys")),
    ...(await admin.list("firewall/policies")),
  ];
  for (const { name } of named) expect(name).toMatch(/^sample/i);
  for (const { email } of members) expect(email).toMatch(/@example\.com$/);
});

test("one of its holds is over a limit, and has a context", async () => {
  const credit = (await admin.list("firewall/approvals")).find(
    ({ tool_name }) => tool_name === "credits.issue",
  );
  expect(credit.recalled.totals).toMatchObject([{ total: "284", above: 250 }]);
  expect(credit.shown_context[0].json).toContain("support.example.com");
});

test("its agents act on the printed account's decisions, and say so", async () => {
  const [write, , refund, , , credit] = await admin.list("firewall/approvals");
  await admin.edit(credit.id, { "$.amount": 50 });
  await admin.approve(write.id);
  await admin.reject(refund.id, "not this one");

  const outcome = await until(
    "the outcome",
    async () => (await admin.get(`firewall/approvals/${write.id}`)).outcome,
  );
  expect(outcome.status).toBe("succeeded");
  await until("the rejection", () => /payments\.refund +rejected by a reviewer: not this one/.test(output));
  await until("the edited call", () => /credits\.issue +run once as .*"amount":50/.test(output));
  expect(output).toMatch(/db\.write +approved, and run once/);
});

test("Ctrl-C deletes its data, and no log line was printed", async () => {
  demo.kill("SIGINT");
  expect(await once(demo, "close")).toEqual([0, null]);
  expect(readdirSync(folder).filter((name) => name.startsWith("holdpoint"))).toEqual([]);
  expect(output).not.toMatch(/^(\{|holdpoint:)/m);
});
