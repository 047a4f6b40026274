// `npx tsx e2e/releases/store-votes.ts CHECKOUT` casts votes of every kind on a built 0.1.0, which kept them as JSON.
// It stores each database and a backup of it in 0.1.0/votes.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { Api } from "../support/api";
import { finish, spawnProgram } from "../support/cli";
import { PASSWORD, signIn, withSession, type Member } from "../support/member";
import { startServer } from "../support/server";
import { startSlack, type Team } from "../support/slack";
import { until } from "../support/wait";
import { addWorkspace, setUpOwner, WEBHOOK_SECRET, type Workspace } from "../support/workspace";
import { dump, STORED_SECRET } from "./dump";
import { storedFile } from "./stored";

const ODD_NAME = `Zoë "Z" O'Neil \\u0000 👩‍💻`;
const ODD_REASONS = [
  `"double" 'single' back\\slash 💾 é e\u0301`,
  "NUL \0, high \ud800, low \udc00",
  "only the letters \\u0000 and \\ud800",
  "line\nfeed\r\ttab \u0001\u001f\u007f\u0085 \u2028\u202e\ufeff\uffff end",
  '{"by":{"member_id":1,"name":null}}',
  "null",
  "007",
  "x".repeat(2000),
];

async function addReviewer(workspace: Workspace, email: string, name: string): Promise<Member> {
  const { url } = workspace.server;
  const invitation = await (await workspace.session()).post("invitations", { email, role: "developer" });
  const token = new URL(invitation.url).hash.slice(1);
  await new Api(url).post("/api/invitations/accept", { token, name, password: PASSWORD });
  return withSession(url, await signIn(url, email), workspace.id);
}

async function castVotes(workspace: Workspace, team: Team): Promise<void> {
  const { admin } = workspace;
  await workspace.configure({ approval_webhook_secret: WEBHOOK_SECRET });
  await workspace.addRule({ tool_name_glob: "one", verdict: "pending_approval" });
  await workspace.addRule({ tool_name_glob: "three", verdict: "pending_approval", approvals_required: 3 });
  const zoe = await addReviewer(workspace, "zoe@example.com", ODD_NAME);
  const leaver = await addReviewer(workspace, "leaver@example.com", "42");
  const agent = await workspace.addAgent();
  let holds = 0;
  const hold = (tool_name: string): Promise<string> => agent.hold({ tool_name, arguments: { n: holds++ } });

  await hold("one");
  for (const reason of ODD_REASONS) await zoe.reject(await hold("one"), reason);
  for (const actor of [undefined, ODD_NAME, "NUL \0", "lone \ud800"])
    await workspace.callback(await hold("one"), { decision: "approved", actor });

  // Interleaved, and in the order of neither the members' ids nor their names.
  const [approved, rejected, waiting] = [await hold("three"), await hold("three"), await hold("three")];
  for (const id of [waiting, rejected, approved]) await leaver.approve(id, "first");
  await admin.approve(approved, "second");
  await zoe.approve(approved, "third");
  await workspace.callback(rejected, { decision: "rejected", reason: "second" });

  const { request_url: url } = await admin.put("slack", team.settings);
  const clicked = await hold("one");
  await team.click(url, await team.message(clicked), "Approve", team.addUser("zoe@example.com"));
  await until("Slack's vote", async () => (await agent.poll(clicked)).state === "approved");
  await admin.delete("slack");

  const members = await admin.list("members");
  const { id } = members.find(({ email }) => email === "leaver@example.com");
  await (await workspace.session()).delete(`members/${id}`);
}

const cli = resolve(process.argv[2] ?? ".", "dist/cli.js");
const folder = storedFile("0.1.0", "votes");
mkdirSync(folder, { recursive: true });
for (const database of ["sqlite", "postgresql"] as const) {
  const slack = await startSlack();
  const server = await startServer({ database, cli, env: { ...slack.env, HOLDPOINT_SECRET: STORED_SECRET } });
  try {
    await castVotes(await addWorkspace(server, await setUpOwner(server)), slack.addTeam());
    const backup = join(server.dataDir, "backup.db");
    const { code, stderr } = await finish(
      spawnProgram(process.execPath, [cli, "backup", backup], server.env),
    );
    if (code !== 0) throw new Error(stderr);
    await server.terminate();
    writeFileSync(join(folder, `${database}.gz`), await dump(server.env));
    writeFileSync(join(folder, `${database}-backup.gz`), gzipSync(readFileSync(backup)));
  } finally {
    slack.stop();
    await server.stop();
  }
}
