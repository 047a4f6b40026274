import { describe, expect, vi } from "vitest";
import { sharedServer, test } from "../support/fixtures";
import { answerWith, messageFrom, relayTo, toolCall } from "../support/upstream";
import { RELEASES, storedFile } from "./stored";

const PROD = { connection: "prod" };

describe.for(RELEASES)("the SDK of %s against today's server", async (release) => {
  const sdk = await import(storedFile(release, "client.js"));
  const gateOf = ({ key }: { key: string }) => new sdk.Holdpoint({ url: sharedServer.url, key });

  test("an approved call runs once, reports its outcome, and cannot be claimed again", async ({
    agent,
    admin,
  }) => {
    const tool = vi.fn(() => "done");
    const write = gateOf(agent).guard("db.write", tool, {
      callId: "one",
      runId: "run-1",
      justification: "A fix.",
    });
    const onHold = vi.fn(({ id }) => admin.approve(id));

    expect(await write(PROD, { onHold })).toBe("done");

    const [{ id, url }] = onHold.mock.calls[0];
    expect(url).toContain(`/approvals/${id}`);
    expect(await agent.poll(id)).toMatchObject({ outcome: { status: "succeeded" } });
    await expect(write(PROD, { resume: id })).rejects.toThrow(sdk.AlreadyClaimedError);
    expect(tool).toHaveBeenCalledOnce();
  });

  test("a rejection gives the reviewer's reason", async ({ agent, admin }) => {
    const call = gateOf(agent).authorize("db.write", PROD, {
      onHold: ({ id }) => admin.reject(id, "not today"),
    });
    await expect(call).rejects.toMatchObject({ name: "RejectedError", reason: "not today" });
  });

  test("a hold is withdrawn at the deadline, or left open and resumed", async ({ agent, admin }) => {
    const gate = gateOf(agent);
    const [withdrawn, open] = await Promise.all(
      [true, false].map((withdrawAtDeadline) =>
        gate
          .authorize("db.write", PROD, {
            deadlineMs: 5000,
            withdrawAtDeadline,
            callId: `${withdrawAtDeadline}`,
          })
          .catch((error) => error),
      ),
    );
    expect([withdrawn.name, open.name]).toEqual(["DeadlineError", "DeadlineError"]);
    expect(await agent.poll(withdrawn.approvalId)).toMatchObject({ state: "expired" });

    await admin.approve(open.approvalId);
    const permit = await gate.authorize("db.write", PROD, { resume: open.approvalId, callId: "false" });
    expect(permit).toMatchObject({ approvalId: open.approvalId, reasonCode: "approved" });
  });

  test("calls pass, are sanitised and are denied, and a bad key is named", async ({ workspace, agent }) => {
    await workspace.addRule({ tool_name_glob: "shell", verdict: "deny" });
    await workspace.addRule({
      tool_name_glob: "mail.send",
      verdict: "sanitize",
      sanitize: { presets: ["email"] },
    });
    const gate = gateOf(agent);

    expect(await gate.authorize("search", { q: 1 })).toMatchObject({ verdict: "audit", arguments: { q: 1 } });
    expect(await gate.authorize("mail.send", { to: "someone@example.com" })).toMatchObject({
      verdict: "sanitize",
      arguments: { to: expect.not.stringContaining("someone") },
    });
    await expect(gate.authorize("shell", {})).rejects.toThrow(sdk.DeniedError);
    await expect(gateOf({ key: "wrong" }).authorize("search", {})).rejects.toMatchObject({
      name: "RequestError",
      status: 401,
    });
  });

  test("a hash-only call is approved or rejected", async ({ workspace, admin }) => {
    const { key } = await workspace.addAgent({ scopes: ["events:write", "policies:read"] });
    const gate = new sdk.HashOnlyGate({
      url: sharedServer.url,
      key,
      clientId: "client",
      agentId: "agent",
      runId: "run",
      sessionId: "session",
      decide: () => ({ action: "require_approval", reason: "It writes to production." }),
    });
    const [approved, rejected] = await Promise.allSettled([
      gate.authorize("db.write", PROD, { onHold: ({ id }) => admin.approve(id) }),
      gate.authorize("db.write", PROD, { onHold: ({ id }) => admin.reject(id, "no") }),
    ]);
    expect(approved).toMatchObject({ value: { reasonCode: "approved" } });
    expect(rejected).toMatchObject({ reason: { name: "RejectedError", reason: "no" } });
  });

  test.for([false, true])(
    "approvalFetch waits at the relay, with stream: %s",
    async (stream, { workspace, admin, rule: _rule }) => {
      const call = toolCall("db.write", PROD);
      const relay = await relayTo(workspace, (response, body) => answerWith(response, body, [call]));
      const onHold = vi.fn(({ id }) => admin.approve(id));

      const message = await messageFrom(relay.openai({ fetch: sdk.approvalFetch({ onHold }) }), stream);

      expect(message).toMatchObject({ tool_calls: [call] });
      expect(onHold).toHaveBeenCalledOnce();
    },
  );
});
