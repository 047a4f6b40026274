import { describe, expect } from "vitest";
import { prodWrite } from "../support/agent";
import { sharedServer, test } from "../support/fixtures";

const find = (admin, list: string, text: string) => admin.list(`${list}=${encodeURIComponent(text)}`);

describe.concurrent("a search", () => {
  test("ignores the case of any letter, and has no wildcards", async ({ admin, agent }) => {
    await agent.hold(prodWrite({}, { agent_id: "Émile Straße ЖУК [a*?]^ 5%_\\" }));
    const counts = { émile: 1, ÉMILE: 1, straße: 1, жук: 1, "[A*?]^": 1, "%_\\": 1 };
    const misses = { emile: 0, "é*e": 0, "é?ile": 0, "[é]": 0, "é%e": 0, é_ile: 0 };
    for (const list of ["firewall/approvals?q", "firewall/events?q"])
      for (const [text, count] of Object.entries({ ...counts, ...misses }))
        expect(await find(admin, list, text), `${list}=${text}`).toHaveLength(count);
  });

  test("finds a hold by its request id or a link to it", async ({ admin, agent }) => {
    await admin.reject(await agent.hold(prodWrite({ n: 1 })));
    const { approval_id: id, request_id } = await agent.evaluate(prodWrite());
    await admin.approve(id);
    for (const text of [request_id, ` ${sharedServer.url}/approvals/${id}?workspace=1 `]) {
      expect(await find(admin, "audit?target", text)).toMatchObject([{ target: { id } }]);
      expect(await find(admin, "firewall/approvals?state=all&q", text)).toMatchObject([{ id }]);
      expect(await find(admin, "firewall/events?q", text)).toMatchObject([{ approval_id: id }]);
    }

    const retry = await agent.retry(id);
    expect(await find(admin, "audit?target", retry.request_id)).toMatchObject([
      { action: "firewall_approval_claim" },
    ]);
  });
});
