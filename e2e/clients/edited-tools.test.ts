import { Agent, run, RunContext, tool as agentTool } from "@openai/agents";
import { generateText, stepCountIs } from "ai";
import { expect, vi } from "vitest";
import { z } from "zod";
import { guardAgentTools, guardAiTools, Holdpoint } from "@/lib/client/client";
import { sharedServer, test as base } from "../support/fixtures";
import { agents, ai, prompt } from "./scripted-models.mjs";

const test = base.extend({
  /** A gate whose reviewer makes these edits where they are offered, and otherwise approves. */
  editing: async ({ workspace, admin, agent }, use) => {
    const rule = { tools: ["db_write", "pay"], verdict: "pending_approval", show_args: ["$"] };
    await workspace.addRule({ ...rule, editable_args: ["$.sql", "$.amount"] });
    await use((edits) => {
      const onHold = async ({ id }) => {
        const { editable_args: offered } = await admin.get(`firewall/approvals/${id}`);
        await (offered.length > 0 ? admin.edit(id, edits) : admin.approve(id));
      };
      return new Holdpoint({ url: sharedServer.url, key: agent.key, onHold });
    });
  },
});

const NOTE = expect.stringMatching(/reviewer.*50/);
const CALL = { toolCallId: "call" };

test("in real runs, the tools get the edit and the models are told of it", async ({ editing }) => {
  const gate = editing({ "$.sql": "reviewed" });
  const execute = vi.fn(({ sql }) => `${sql.length} letters`);
  const parameters = ai.tools.db_write.inputSchema;

  const tools = guardAiTools(gate, { db_write: { ...ai.tools.db_write, execute } });
  const { text } = await generateText({ model: ai.model, prompt, tools, stopWhen: stepCountIs(2) });
  const tool = agentTool({ name: "db_write", description: "Writes", parameters, execute });
  const agent = new Agent({ name: "test", model: agents.model, tools: guardAgentTools(gate, [tool]) });
  const { finalOutput } = await run(agent, prompt);

  expect(execute.mock.calls.map(([args]) => args)).toEqual(
    Array(4).fill({ connection: "prod", sql: "reviewed" }),
  );
  for (const told of [text, finalOutput])
    expect(told.match(/reviewer.*?reviewed.*?8 letters/g)).toHaveLength(2);
});

test("an AI SDK tool's schema checks the edit, and one that transforms is offered none", async ({
  editing,
  admin,
}) => {
  const execute = vi.fn((args) => args);
  const pay = (amount, schema, input = { amount: 100, note: "none" }) => {
    const inputSchema = z.object({ amount: schema, note: z.string().default("none") });
    return guardAiTools(editing({ "$.amount": amount }), { pay: { inputSchema, execute } }).pay.execute(
      input,
      CALL,
    );
  };
  expect(await pay(500, z.number().max(100))).toEqual({
    holdpoint_refusal: expect.stringContaining("input schema refuses"),
  });
  expect(execute).not.toHaveBeenCalled();
  const [refused] = await admin.list("firewall/approvals?state=all");
  expect(refused.outcome).toMatchObject({
    status: "failed",
    summary: expect.stringContaining("did not run"),
  });

  expect(await pay(50, z.number().max(100))).toEqual({
    holdpoint_edit: NOTE,
    result: { amount: 50, note: "none" },
  });
  expect(await pay(50, z.bigint(), { amount: 100n, note: "none" })).toMatchObject({
    result: { amount: 50n },
  });
  expect(
    await pay(
      50,
      z.number().transform((whole) => whole * 100),
    ),
  ).toEqual({ amount: 100, note: "none" });
});

test("the note reaches the model past toModelOutput, an error, and a run that stopped", async ({
  editing,
}) => {
  const gate = editing({ "$.amount": 50 });
  const toModelOutput = ({ output }) => ({
    type: "content",
    value: [{ type: "text", text: `paid ${output}` }],
  });
  const { pay } = guardAiTools(
    gate,
    { pay: { execute: ({ amount }) => amount, toModelOutput } },
    { holds: [] },
  );
  expect(await pay.needsApproval({ amount: 100 }, CALL)).toBe(true);
  const stored = JSON.parse(JSON.stringify(await pay.execute({ amount: 100 }, CALL)));
  expect((await pay.toModelOutput({ output: stored })).value).toMatchObject([
    { text: NOTE },
    { text: "paid 50" },
  ]);

  const failing = guardAiTools(gate, { pay: { execute: () => Promise.reject(new Error("no funds")) } });
  await expect(failing.pay.execute({ amount: 100 }, CALL)).rejects.toThrow(/reviewer.*50.*\nno funds/);
});

test("an Agents SDK tool parses the edit, keeps its images, and with an outputSchema is offered none", async ({
  editing,
}) => {
  const parameters = z.object({ amount: z.number() });
  const pay = (fields, options?) => {
    const tool = agentTool({
      name: "pay",
      description: "Pays",
      parameters,
      execute: (args) => args,
      ...fields,
    });
    const [guarded] = guardAgentTools(editing({ "$.amount": 50 }), [tool], options);
    return guarded.invoke(new RunContext(), '{"amount":100}');
  };
  const image = { type: "image", image: "data:image/png;base64,AAAA" };
  expect(await pay({})).toEqual({ holdpoint_edit: NOTE, result: { amount: 50 } });
  expect(await pay({ execute: () => image })).toEqual([{ type: "text", text: NOTE }, image]);
  expect(await pay({ outputSchema: parameters })).toEqual({ amount: 100 });
  expect(await pay({}, { acceptsEdits: false })).toEqual({ amount: 100 });
});

test("guard returns what the tool does, and runs nothing on an edit that its types cannot hold", async ({
  editing,
  agent,
}) => {
  const [tool, onEdit] = [vi.fn(({ amount }) => amount), vi.fn()];
  const pay = (amount) => editing({ "$.amount": amount }).guard("pay", tool, { onEdit })({ amount: 100n });
  const error = await pay(49.5).catch((thrown) => thrown);
  expect(error.name).toBe("UnusableEditError");
  expect((await agent.poll(error.approvalId)).outcome.summary).toContain("$.amount must be a whole number");
  expect(await pay(50)).toBe(50n);
  expect(tool).toHaveBeenCalledOnce();
  expect(onEdit).toHaveBeenCalledExactlyOnceWith({
    approvalId: expect.any(String),
    note: NOTE,
    arguments: { amount: 50n },
  });
  expect(await editing({ "$.amount": 50 }).authorize("pay", { amount: 100 })).toMatchObject({
    reasonCode: "approved",
    arguments: { amount: 100 },
  });
});
