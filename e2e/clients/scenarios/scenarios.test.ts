import { afterAll, beforeAll, describe, expect } from "vitest";
import { sharedServer, test } from "../../support/fixtures";
import { PYTHON } from "../../support/python";
import { heldCalls } from "../../support/review";
import { BAD_ANSWERS, standIn } from "../../support/stand-in";
import { javascriptRunner, pythonRunner, type Runner } from "./runners";
import { EDITS, RULES, SCENARIOS } from "./table";

const SDKS = {
  JavaScript: javascriptRunner,
  "Python, sync": PYTHON && (() => pythonRunner("sync")),
  "Python, async": PYTHON && (() => pythonRunner("async")),
};

/** Without a way to lose digits. */
const spelling = (json: string) =>
  json.replace(/"(?:[^"\\]|\\.)*"/g, (text) => JSON.stringify(JSON.parse(text)));

for (const [sdk, start] of Object.entries(SDKS)) {
  describe.skipIf(!start)(sdk, () => {
    let runner: Runner;
    beforeAll(() => void (runner = start()));
    afterAll(() => runner.stop?.());

    for (const [name, steps] of Object.entries(SCENARIOS)) {
      test(name, async ({ workspace, admin }) => {
        for (const rule of RULES) await workspace.addRule(rule);
        const agent = await workspace.addAgent();
        const connection = { url: ` ${sharedServer.url}/ `, key: `${agent.key}\n` };
        const review = {
          approve: (id) => admin.approve(id),
          reject: (id) => admin.reject(id, "not today"),
          edit: (id) => admin.edit(id, EDITS),
        };
        let firstHold: string;
        for (const [index, step] of steps.entries()) {
          const { via, tool, args, throwIn, before, meanwhile } = step;
          if (before) await review[before](firstHold);
          const options = { ...connection, ...step.options };
          const [result] = await Promise.all([
            runner.run({ via, tool, args, throwIn, options, approvalId: step.withHold && firstHold }),
            meanwhile && heldCalls(admin).then(([{ id }]) => review[meanwhile](id)),
          ]);
          firstHold ??= result.holds[0];

          const where = `step ${index + 1}: ${JSON.stringify(result)}`;
          expect(result.error, where).toBe(step.error);
          expect(result.runs.map(spelling), where).toEqual(step.runs ? [step.runs] : []);
          expect(result.holds, where).toHaveLength(step.holds ?? 0);
          expect(result.notes, where).toEqual(step.note ? [expect.stringContaining(step.note)] : []);
          if (step.says) expect(result.refusal, where).toContain(step.says);
          if (step.approval)
            expect(await admin.get(`firewall/approvals/${firstHold}`), where).toMatchObject(step.approval);
          if ("pending" in step)
            expect(await admin.list("firewall/approvals"), where).toHaveLength(step.pending);
        }
      });
    }

    test("no answer but Holdpoint's own runs the tool", async () => {
      for (const [name, script] of Object.entries(BAD_ANSWERS)) {
        const options = { url: await standIn(script), key: "made-up", deadlineMs: 200 };
        const { runs, error, refusal } = await runner.run({ tool: "read", args: "{}", options });
        expect(runs, name).toEqual([]);
        expect(["ProtocolError", "UnreachableError"], name).toContain(error);
        expect(refusal, name).not.toContain("made-up");
      }
    });
  });
}
