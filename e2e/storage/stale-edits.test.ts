import { describe, expect } from "vitest";
import { test } from "../support/fixtures";

const created = (path, body) => async (admin) => `${path}/${(await admin.post(path, body)).id}`;
const RESOURCES = [
  ["a key", created("keys", { name: "a", scopes: ["gateway"] }), "name", "b", "c"],
  [
    "an upstream",
    created("upstreams", { name: "a", base_url: "https://example.com" }),
    "models",
    ["b"],
    ["c"],
  ],
  [
    "an MCP server",
    created("firewall/mcp_servers", { name: "a", url: "https://example.com" }),
    "name",
    "b",
    "c",
  ],
  ["the settings", () => "firewall/settings", "approval_use_seconds", 60, 120],
  ["the workspace", () => "/api/workspace", "name", "b", "c"],
] as const;

describe.concurrent("an edit that names the values it was made from", () => {
  for (const [thing, make, field, theirs, mine] of RESOURCES) {
    test(`is refused once someone else has changed them in ${thing}`, async ({ admin }) => {
      const path = await make(admin);
      const expected = { [field]: (await admin.get(path))[field] };
      await admin.put(path, { [field]: theirs, expected });

      const stale = await admin.send("PUT", path, { [field]: mine, expected });
      expect([stale.status, stale.body.error.code]).toEqual([409, "stale_value"]);
      expect((await admin.get(path))[field]).toEqual(theirs);
    });
  }

  test("is refused if it misspells one, which would guard nothing", async ({ admin }) => {
    const { status, body } = await admin.send("PUT", "firewall/settings", { expected: { use_seconds: 1 } });
    expect([status, body.error.message]).toEqual([
      400,
      'expected: "use_seconds" is not a field that is read.',
    ]);
  });
});

describe.concurrent("rotating a key", () => {
  test("says how long the old secret lives, and happens once for one sight of it", async ({
    admin,
    agent,
  }) => {
    const path = `keys/${agent.keyId}`;
    const { prefix, old_secret_until } = await admin.get(path);
    expect(old_secret_until).toBeNull();
    const rotate = () =>
      admin.send("POST", `${path}/rotate`, { overlap_seconds: 86_400, expected: { prefix } });
    expect((await Promise.all([rotate(), rotate()])).map(({ status }) => status).sort()).toEqual([200, 409]);

    const key = await admin.get(path);
    expect((Date.parse(key.old_secret_until) - Date.parse(key.created_at)) / 3_600_000).toBeCloseTo(24, 1);
    expect((await agent.send("POST", "evaluate", { tool_name: "docs.read" })).status).toBe(200);
  });
});
