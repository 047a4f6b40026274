import { expect } from "vitest";
import { test } from "../support/fixtures";
import { addMcpServer, connectMcp, postMcp } from "../support/mcp-client";
import { sendJson } from "../support/stand-in";
import { completion, relayTo, toolCall } from "../support/upstream";

const MIB = 1024 * 1024;
const TOO_MANY = "more than 250,000 JSON values";
const listOf = (item: string, bytes: number) => `[${item.repeat(bytes / item.length)}0]`;
const zeros = (count: number) => ({ rows: Array(count).fill(0) });

test("a body with too many values is refused at each way in", async ({ workspace }) => {
  const { agent, api, requests } = await relayTo(workspace, (response) => response.end());
  const replies = [
    await postMcp(agent, listOf(`${"[".repeat(55)}0${"]".repeat(55)},`, 31 * MIB)),
    await api.send("POST", "chat/completions", `{"model":"m","messages":${listOf("1.0,", 8 * MIB)}}`),
    await agent.send("POST", "evaluate", { tool_name: "t", arguments: zeros(250_000) }),
    await agent.send("POST", "evaluate", { tool_name: "t", arguments: JSON.stringify(zeros(250_000)) }),
  ];
  expect(replies.map(({ status }) => status)).toEqual([413, 413, 413, 400]);
  for (const { body } of replies) expect(body.error.message).toContain(TOO_MANY);
  expect(requests).toEqual([]);
});

test("a relay request with 30 MiB of images passes", async ({ workspace }) => {
  const { ask, requests } = await relayTo(workspace, (response) =>
    sendJson(response, completion({ content: "A cat." })),
  );
  const image = { type: "image_url", image_url: { url: `data:image/png;base64,${"iVB/".repeat(MIB / 4)}` } };
  const reply = await ask({ messages: [{ role: "user", content: Array(30).fill(image) }] });
  expect(reply.body.choices[0].message.content).toBe("A cat.");
  expect(requests[0].text.length).toBeGreaterThan(30 * MIB);
});

test("the values in an upstream's answer, and in the arguments of all its calls, add up", async ({
  workspace,
}) => {
  const calls = ["a", "b"].map((name) => toolCall(name, zeros(90_000)));
  const { ask } = await relayTo(workspace, (response) =>
    sendJson(response, { ...completion({ tool_calls: calls }), ...zeros(90_000) }),
  );
  expect(await ask()).toMatchObject({ status: 502, text: expect.stringContaining(TOO_MANY) });
});

test.for(["2025", "2026"] as const)(
  "an MCP server's answer of %s with too many values is an error",
  async (revision, { admin, agent }) => {
    await addMcpServer(
      admin,
      revision,
      {},
      { dump: { run: () => ({ content: [], structuredContent: zeros(250_000) }) } },
    );
    const result = await (await connectMcp(agent, "2025")).call("db.dump");
    expect(result).toMatchObject({ isError: true, content: [{ text: expect.stringContaining(TOO_MANY) }] });
  },
);

test("the tester names the limit that a draft meets", async ({ workspace, admin }) => {
  const policy_id = await workspace.policyId();
  const tryDraft = (clause: object, args: unknown) =>
    admin.send("POST", "firewall/test", {
      policy_id,
      tool_name: "t",
      arguments: args,
      draft: {
        rule: {
          verdict: "pending_approval",
          show_args: ["$..*..*..*..*..*..b"],
          args_match: { clauses: [clause] },
        },
      },
    });
  const deep = await tryDraft(
    { path: "$..*..*..*..*..*", op: "eq", value: 2 },
    `${'{"a":'.repeat(40)}1${"}".repeat(40)}`,
  );
  expect(deep.body).toMatchObject({
    verdict: "pending_approval",
    reason_code: "cannot_tell",
    reason: expect.stringContaining("the work limit of 2,097,152 steps"),
    card: { shown_args: [{ truncated: true }], missing_paths: [] },
  });
  const huge = await tryDraft({ path: "$", op: "regex", value: `(${"a".repeat(1900)}){1000}` }, "a");
  expect(huge).toMatchObject({ status: 400, text: expect.stringContaining("100,000") });
});
