import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished } from "vitest";
import { finish } from "../../support/cli";
import { test } from "../../support/fixtures";
import { AGENTS_PYTHON, PYTHON, spawnPython } from "../../support/python";
import { agentEnv } from "../../support/review";
import { until } from "../../support/wait";

const EDITABLE = { show_args: ["$"], editable_args: ["$.order"] };
const EDITS = { "$.order": "better" };

const RESULTS = {
  "call-small": "refunded small for call-small",
  "call-good": expect.stringMatching(/^A reviewer changed .*"good" to "better".*\nrefunded better for call-/),
  "call-bad": expect.stringContaining("A reviewer rejected the call: not that one."),
  "call-forbidden": expect.stringContaining("The call was denied"),
};

/** Each agent asks for four refunds at once: one is allowed, one denied and two held, of which one is edited. */
async function setUp(workspace, script: string, python: string) {
  const verdicts = { good: "pending_approval", bad: "pending_approval", forbidden: "deny" };
  for (const [label, verdict] of Object.entries(verdicts)) {
    const clauses = [{ path: "$.order", op: "eq", value: label }];
    await workspace.addRule({
      label,
      tools: ["refund"],
      verdict,
      args_match: { clauses },
      ...(label === "good" && EDITABLE),
    });
  }
  // A rejection must reach the agent by the hold's id, however late it resumes.
  await workspace.configure({ rejection_cooldown_seconds: 0 });
  const env = { ...agentEnv(await workspace.addAgent()), LANGSMITH_TRACING: "false" };
  const folder = await mkdtemp(join(tmpdir(), "holdpoint-python-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  return {
    async run(...args: string[]) {
      const child = spawnPython([`e2e/clients/python/${script}`, folder, ...args], env, python);
      const { code, stdout, stderr } = await finish(child, "", 120_000);
      expect(code, stderr).toBe(0);
      return JSON.parse(stdout);
    },
    async holds() {
      const held = await until(
        "two holds",
        () => workspace.admin.list("firewall/approvals").then((list) => list.length === 2 && list),
        120_000,
      );
      return ["good", "bad"].map((label) => held.find(({ rule_label }) => rule_label === label).id);
    },
  };
}

for (const [name, script, python] of [
  ["LangGraph", "langgraph_agent.py", PYTHON],
  ["The OpenAI Agents SDK", "openai_agent.py", AGENTS_PYTHON],
]) {
  describe.skipIf(!python)(name, () => {
    test("stops at holds, exits, and finishes in a new process", async ({ workspace, admin }) => {
      const { run, holds } = await setUp(workspace, script, python);
      const first = await run("interrupt", "sync");
      const [good, bad] = await holds();
      expect(first.runs).toEqual(["small"]);
      expect(first.holds.sort()).toEqual([good, bad].sort());

      await admin.edit(good, EDITS);
      expect(await run("interrupt", "async")).toMatchObject({ runs: ["better"], holds: [bad] });

      await admin.reject(bad, "not that one");
      expect(await run("interrupt", "sync")).toEqual({
        runs: [],
        holds: [],
        results: RESULTS,
        answer: "done",
      });
      expect(await admin.list("firewall/approvals")).toEqual([]);
      expect((await admin.get(`firewall/approvals/${good}`)).outcome.status).toBe("succeeded");
    });

    test("waits at holds", async ({ workspace, admin }) => {
      const { run, holds } = await setUp(workspace, script, python);
      const [report] = await Promise.all([
        run("wait", "sync"),
        holds().then(([good, bad]) =>
          Promise.all([admin.edit(good, EDITS), admin.reject(bad, "not that one")]),
        ),
      ]);
      expect({ ...report, runs: report.runs.sort() }).toEqual({
        runs: ["better", "small"],
        holds: [],
        results: RESULTS,
        answer: "done",
      });
    });
  });
}
