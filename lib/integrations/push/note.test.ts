import { expect, test } from "vitest";
import { oneLine, type Digest } from "@/lib/features/notifications/digest";
import { pushOf } from "./note";

const now = new Date("2030-01-01T00:00:00Z");

function digestOf(tools: string[], name: string): Digest {
  const holds = tools.map((tool, index) => ({
    ...{ id: "a", url: "", tool, rule: name, key: name, note: null },
    expiresAt: new Date(now.getTime() + 1000 * (index + 1)),
  }));
  const url = "https://gate.example.com/?workspace=7";
  return {
    id: "",
    workspace: { id: 7, name },
    title: `Escalated to ${name}: ${name}`,
    url,
    holds,
    total: holds.length,
  };
}

test("a summary names three tools, opens its workspace, and lasts as long as its last hold", () => {
  expect(pushOf(digestOf(["a", "a", "b", "c", "d"], "Acme"), now)).toMatchObject({
    note: { body: "Acme · a, b, c and more", path: "/?workspace=7" },
    expiresAt: new Date("2030-01-01T00:00:05Z"),
  });
});

// RFC 8291 leaves 3,993 of a push's 4,096 bytes for its text.
test.each(["🙂", '"', "\\", "\u0001", "\ud800", "語"])("names made of %j fit in a push", (character) => {
  const long = (start = "") => oneLine(start + character.repeat(5000));
  for (const tools of [[long()], [..."0123456789"].map(long)])
    expect(Buffer.byteLength(JSON.stringify(pushOf(digestOf(tools, long()), now).note))).toBeLessThan(3993);
});
