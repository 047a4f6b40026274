import { expect, test } from "vitest";
import { validate } from "@/lib/base/wire/validate";
import { callSchema, toCall } from "./call";

const read = (body: unknown) => toCall(validate(callSchema, body));

test.each([
  [{}, "tool_name"],
  [[], "object"],
  [{ tool_name: "" }, "tool_name"],
  [{ tool_name: "db.write " }, "tool_name"],
  [{ tool_name: "db.\u200Bwrite" }, "tool_name"],
  [{ tool_name: "db\nwrite" }, "tool_name"],
  [{ tool_name: "x".repeat(256) }, "tool_name"],
  [{ tool_name: "x", args: {}, arguments: {} }, "args"],
  [{ tool_name: "x", conversation_id: "c".repeat(256) }, "conversation_id"],
  [{ tool_name: "x", cost_cents: -1 }, "cost_cents"],
])("refuses case %#, naming the cause", (body, cause) => {
  expect(() => read(body)).toThrow(
    expect.objectContaining({ status: 400, message: expect.stringContaining(cause) }),
  );
});

test("takes a tool name of 255 characters", () => {
  expect(read({ tool_name: "x".repeat(255) }).toolName).toHaveLength(255);
});
