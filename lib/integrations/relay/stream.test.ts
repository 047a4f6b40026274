import { expect, test } from "vitest";
import { relayStream } from "./stream";

const frame = (delta: object, index = 0) => `data: ${JSON.stringify({ choices: [{ index, delta }] })}\n\n`;
const fragment = (fields: object) => frame({ tool_calls: [{ index: 0, ...fields }] });
const many = (count: number, make: (index: number) => string) =>
  Array.from({ length: count }, (_, n) => make(n));
const ZEROS = Array(100_000).fill(0);

async function relay(pieces: string[]) {
  const body = ReadableStream.from([...pieces, "\n\ndata: [DONE]\n\n"].map((piece) => Buffer.from(piece)));
  const end = { hidesUsage: false, charge: async () => {}, release: async ({ parts }) => parts };
  let sent = "";
  for await (const text of relayStream({ name: "u" }, new Response(body), end)) sent += text;
  return sent;
}

test.each([
  ["one frame", [frame({ content: "a", more: [ZEROS, ZEROS, ZEROS] })]],
  ["frames before the first text", many(3, () => `data: {"more":[${ZEROS}]}\n\n`)],
  ["frames after a tool call", [fragment({}), ...many(3, () => `data: {"more":[${ZEROS}]}\n\n`)]],
  ["the fields of one tool call", many(4, (n) => fragment(n > 0 ? { [`field${n}`]: ZEROS } : {}))],
])("too many values in %s end the stream", async (_, pieces) => {
  await expect(relay(pieces)).rejects.toThrow("more than 250,000 JSON values");
});

test("a frame of endless lines ends the stream", async () => {
  await expect(relay(many(3, () => "data:\n".repeat(100_000)))).rejects.toThrow("more than 250,000 lines");
});

test("the fragments of a long call, and text that has passed, do not add up", async () => {
  const sent = await relay([
    ...many(3, () => frame({ content: "a", more: ZEROS })),
    fragment({ function: { name: "f" } }),
    fragment({ function: { arguments: "x" } }).repeat(30_000),
  ]);
  expect(sent).toContain(`"arguments":"${"x".repeat(30_000)}"`);
});
