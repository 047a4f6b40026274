import { describe, expect } from "vitest";
import { prodWrite } from "../support/agent";
import { finish, runCli, spawnCli } from "../support/cli";
import { sharedServer, test } from "../support/fixtures";
import { agentEnv, approveNext, heldCalls } from "../support/review";
import { HOLD_PROD_WRITES } from "../support/workspace";

const HOLD_PUSH = {
  verdict: "pending_approval",
  show_args: ["$"],
  agent_message: "Open a pull request.",
  args_match: { clauses: [{ path: "$.command", op: "command", value: ["git push", "sh"] }] },
};

describe("holdpoint run", () => {
  const RUN = ["run", "--tool", "deploy", "--", "sh", "-c", 'echo "$0"; exit 3', "$(it's text)"];

  test("runs an approved command as it was given, and reports its exit code", async ({
    workspace,
    admin,
    agent,
  }) => {
    await workspace.addRule(HOLD_PUSH);
    const [result, { id }] = await Promise.all([runCli(RUN, agentEnv(agent)), approveNext(admin)]);
    expect(result).toMatchObject({ code: 3, stdout: "$(it's text)\n" });
    expect((await agent.poll(id)).outcome).toMatchObject({ status: "failed", summary: "exit code 3" });
  });

  test("runs nothing when rejected, and withdraws its hold when interrupted", async ({
    workspace,
    admin,
    agent,
  }) => {
    await workspace.addRule(HOLD_PUSH);
    const child = spawnCli(RUN, agentEnv(agent));
    const [{ id }] = await heldCalls(admin);
    child.kill("SIGINT");
    expect(await finish(child)).toMatchObject({ code: 130, stdout: "" });
    expect((await agent.poll(id)).ended_reason).toBe("withdrawn");

    const rejected = runCli(RUN, agentEnv(agent));
    await admin.reject((await heldCalls(admin))[0].id, "freeze");
    expect(await rejected).toMatchObject({
      code: 77,
      stdout: "",
      stderr: expect.stringMatching(/freeze.*Open a pull request\./),
    });
  });
});

test("a reviewer lists and decides in a terminal, safe from an agent's escapes", async ({
  workspace,
  admin,
}) => {
  await workspace.addRule({ ...HOLD_PROD_WRITES, show_args: ["$"] });
  const hostile = "\u001b[2J\u009b\u202e\rforged\nline";
  const id = await (await workspace.addAgent()).hold(prodWrite({ hostile }, { justification: hostile }));
  const env = { HOLDPOINT_URL: sharedServer.url, HOLDPOINT_TOKEN: admin.headers.authorization.split(" ")[1] };
  const approvals = (...args) => runCli(["approvals", ...args], env);

  const [text, json] = await Promise.all([approvals("list"), approvals("list", "--json")]);
  expect(text.stdout).toContain("The agent claims: \\u001b[2J\\u009b\\u202e\\u000dforged\\u000aline");
  expect(text.stdout + json.stdout).toMatch(/^[ -~\n]*$/);
  expect(JSON.parse(json.stdout).data[0].justification).toBe(hostile);
  expect(
    (await approvals("reject", `${sharedServer.url}/approvals/${id}`, "--reason", "no")).stdout,
  ).toContain("is rejected by");
  expect(await approvals("approve", id)).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("was already rejected"),
  });
});

test("a reviewer edits a call in a terminal", async ({ workspace, admin }) => {
  await workspace.addRule({ ...HOLD_PROD_WRITES, show_args: ["$"], editable_args: ["$.id"] });
  const id = await (await workspace.addAgent()).hold(prodWrite({ id: 1 }, { accepts_edits: true }));
  const env = { HOLDPOINT_URL: sharedServer.url, HOLDPOINT_TOKEN: admin.headers.authorization.split(" ")[1] };
  const approvals = (...args) => runCli(["approvals", ...args], env);

  expect((await approvals("list")).stdout).toContain("May be edited: $.id");
  expect(await approvals("approve", id, "--edit", "$.id=9007199254740993")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Edited: $.id from 1 to 9007199254740993"),
  });
  expect(await approvals("approve", id, "--edit", "$.id=2")).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("not applied"),
  });
});
