import { afterAll, beforeAll, describe, expect, inject, onTestFinished, test } from "vitest";
import { Agent, prodWrite } from "../support/agent";
import { Api } from "../support/api";
import { spawnCli } from "../support/cli";
import { database, times } from "../support/fixtures";
import { startReceiver } from "../support/receiver";
import { startServer, type Server } from "../support/server";
import { buttonsOf, startSlack, textsOf, wordsOf } from "../support/slack";
import { freePort, until } from "../support/wait";
import { addWorkspace, HOLD_PROD_WRITES, setUpOwner, WEBHOOK_SECRET, type Owner } from "../support/workspace";

let slack: Awaited<ReturnType<typeof startSlack>>;
let server: Server;
let owner: Owner;
beforeAll(async () => {
  slack = await startSlack();
  server = await startServer({ database, clusterUrl: inject("clusterUrl"), env: slack.env });
  owner = await setUpOwner(server);
});
afterAll(async () => {
  slack.stop();
  await server.stop();
});

async function connected(rule: object = {}, settings: object = {}, team = slack.addTeam()) {
  const workspace = await addWorkspace(server, owner);
  const { admin } = workspace;
  await workspace.addRule({ ...HOLD_PROD_WRITES, show_args: ["$"], ...rule });
  const { request_url: url } = await admin.put("slack", { ...team.settings, ...settings });
  const click = (message, label, user, options?) => team.click(url, message, label, user, options);
  const deliveries = () => admin.list("firewall/deliveries?destination=slack");
  const settled = () =>
    until("an empty outbox", async () => {
      const rows = await deliveries();
      return rows.every(({ status }) => status !== "pending") && rows;
    });
  const [agent, me] = [await workspace.addAgent(), team.addUser(owner.email.toUpperCase())];
  return { workspace, admin, team, agent, me, url, click, deliveries, settled };
}

const chats = (team) => team.calls.filter(({ method }) => method.startsWith("chat."));

describe.concurrent("Slack's settings", () => {
  test("take what is pasted, name what is wrong, and never give a secret back", async () => {
    const { admin } = await addWorkspace(server, owner);
    const team = slack.addTeam();
    for (const [change, words] of [
      [{ bot_token: "xoxp-1" }, "starts with xoxb-"],
      [{ bot_token: "xoxb-unknown" }, "Slack does not accept the bot token"],
      [{ channel: "two words" }, "channel: must be"],
      [{ signing_secret: undefined }, "together"],
    ] as const) {
      const { status, text } = await admin.send("PUT", "slack", { ...team.settings, ...change });
      expect([status, text]).toEqual([400, expect.stringContaining(words)]);
    }
    const saved = await admin.put("slack", {
      ...team.settings,
      bot_token: ` ${team.token}\r\n`,
      channel: "Approvals ",
    });
    expect(saved).toMatchObject({
      connected: true,
      team: "Acme Slack",
      channel: "#approvals",
      show_args: false,
    });
    const link = `https://acme.slack.com/archives/${team.channel}`;
    expect(await admin.put("slack", { ...saved, channel: link })).toMatchObject({ channel: team.channel });
    expect(await admin.delete("slack")).toMatchObject({ connected: false, channel: "" });

    const entries = (await admin.list("audit")).filter(({ action }) => action.startsWith("slack_"));
    expect(entries.map(({ action }) => action)).toEqual(["slack_disconnect", "slack_update", "slack_update"]);
    expect(entries[2].details.after).toMatchObject({ bot_token: "set", signing_secret: "set" });
    for (const secret of [team.token, team.secret])
      expect(JSON.stringify([saved, entries, server.output()])).not.toContain(secret);
  });

  test("show the last error until a message gets through, and a disconnect cancels what waits", async () => {
    const { admin, team, agent, settled } = await connected();
    team.invited = false;
    await admin.post("slack/test");
    expect(await until("the error", async () => (await admin.get("slack")).last_error)).toContain("/invite");
    team.invited = true;
    expect(await settled()).toMatchObject([{ event: "firewall.slack.test", status: "delivered" }]);
    expect(await admin.get("slack")).toMatchObject({ last_error: null });

    team.invited = false;
    await agent.hold();
    await until("the error", async () => (await admin.get("slack")).last_error);
    await admin.delete("slack");
    expect((await settled())[0]).toMatchObject({
      status: "cancelled",
      last_error: expect.stringMatching(/\/invite.*; then Slack was disconnected$/),
    });
  });
});

describe.concurrent("a click", () => {
  test("is acknowledged only once it is stored, decides as the member, and a later one loses", async () => {
    const { admin, team, agent, me, click } = await connected();
    const id = await agent.hold(prodWrite({ sql: "DROP TABLE plans" }));
    const message = await team.message(id, `${server.url}/approvals/${id}|Open in Holdpoint`);
    expect(JSON.stringify(team.calls)).not.toContain("DROP TABLE");

    const release = team.stall("users.info");
    const clicked = click(message, "Approve", me);
    await until("the look-up", () => team.calls.some(({ method }) => method === "users.info"));
    expect(await Promise.race([clicked, agent.poll(id)])).toMatchObject({ state: "pending" });
    release();
    expect(await clicked).toMatchObject({ status: 200, text: "" });
    expect(await agent.poll(id)).toMatchObject({ state: "approved", decided_via: "slack" });
    expect((await admin.list("audit"))[0].actor).toMatchObject({ email: owner.email, via: "slack" });
    expect(buttonsOf(await team.message(id, "in Slack"))).toEqual([]);

    await click(message, "Reject", me);
    expect(await team.whisperTo(me)).toMatch(/^Already approved by .+ in Slack\.$/);
    expect(team.messages).toHaveLength(1);
  });

  test("needs this workspace's signature, made within five minutes", async () => {
    const [{ team, agent, me, click, url }, other] = [await connected(), await connected()];
    const id = await agent.hold();
    const message = await team.message(id);
    for (const options of [
      { secret: other.team.secret },
      { secret: "no secret" },
      { age: 310 },
      { age: -310 },
    ])
      expect((await click(message, "Approve", me, options)).status).toBe(401);
    for (const body of ["", "payload=%7B", "payload=null", "%"])
      expect((await new Api(url).send("POST", url, body)).status).toBeOneOf([400, 401]);
    expect(team.calls.map(({ method }) => method)).not.toContain("users.info");
    await click(message, "Reject", me, { age: 240 });
    expect(await agent.poll(id, 10)).toMatchObject({ state: "rejected" });
  });

  test("is refused, privately, unless it comes from a member who may decide", async () => {
    const { workspace, admin, team, agent, me, click } = await connected({ reviewers: ["dba@example.com"] });
    await workspace.admit("viewer", "viewer@example.com");
    await workspace.admit("reviewer", "reviewer@example.com");
    const id = await agent.hold();
    const message = await team.message(id);
    for (const [user, words] of [
      [team.addUser("stranger@example.com"), "No member"],
      [team.addUser("viewer@example.com"), "needs the developer role"],
      [team.addUser("reviewer@example.com"), "No such approval"],
      [team.addUser(owner.email, { is_email_confirmed: false }), "Confirm your email"],
      [team.addUser(owner.email, { team_id: "TOTHER" }), "installed this app"],
      [team.addUser(owner.email, { deleted: true }), "installed this app"],
      [team.addUser(owner.email, { profile: {} }), "users:read.email"],
      [me, "Only dba@example.com may approve"],
      ["UNKNOWN", "Nothing was decided"],
    ]) {
      await click(message, "Approve", user);
      expect(await team.whisperTo(user)).toContain(words);
    }
    expect(await agent.poll(id)).toMatchObject({ state: "pending", votes: [] });
    expect((await admin.get("slack")).last_error).toContain("user_not_found");

    team.invited = false;
    expect((await click(message, "Approve", me)).status, "a refusal that cannot be told").toBe(502);
    await click(message, "Reject", team.addUser(owner.email, { is_email_confirmed: undefined }));
    expect(await agent.poll(id)).toMatchObject({ state: "rejected" });
  });

  test("cannot approve a call of the clicker's own key where that is forbidden, but can reject it", async () => {
    const { workspace, team, me, click } = await connected({ forbid_self_review: true });
    const agent = await workspace.addAgent({ name: "my-bot", owner_email: owner.email });
    const id = await agent.hold();
    const message = await team.message(id);
    await click(message, "Approve", me);
    expect(await team.whisperTo(me)).toContain("forbids self-review");
    expect(await agent.poll(id)).toMatchObject({ state: "pending", votes: [] });
    await click(message, "Reject", me);
    expect(buttonsOf(await team.message(id, "Rejected by"))).toEqual([]);
  });

  test("sits out a short rate limit, and decides nothing under a long one", async () => {
    const { team, agent, me, click } = await connected();
    const id = await agent.hold();
    const message = await team.message(id);
    const pauses = [30, 1];
    team.before = (method) => method === "users.info" && pauses.shift();
    await click(message, "Approve", me);
    expect(await team.whisperTo(me)).toContain(
      "Nothing was decided, because Slack asked for a pause of 30 s",
    );
    await click(message, "Reject", me);
    expect(await agent.poll(id, 10)).toMatchObject({ state: "rejected" });
  });

  test("counts once toward a quorum, whose votes the message shows", async () => {
    const { workspace, team, agent, me, click } = await connected({ approvals_required: 2 });
    await workspace.admit("developer", "second@example.com");
    const id = await agent.hold();
    const message = await team.message(id, "Needs 2 approvals.\nNo votes yet.");
    await times(2, () => click(message, "Approve", me));
    const whispers = [await team.whisperTo(me), await team.whisperTo(me)];
    expect(whispers).toEqual(Array(2).fill(expect.stringContaining("Your vote is counted")));
    const { votes } = await agent.poll(id);
    expect(votes).toHaveLength(1);
    const voted = await team.message(id, `Votes so far: ${votes[0].by.name}`);
    await click(voted, "Approve", team.addUser("second@example.com"));
    expect(buttonsOf(await team.message(id, "Also approved by"))).toEqual([]);
  });
});

describe.concurrent("the message", () => {
  const ENDS = {
    "Rejected by": ({ admin }, id) => admin.reject(id, "not today"),
    "Approved by the callback": async ({ workspace }, id) => {
      await workspace.configure({ approval_webhook_secret: WEBHOOK_SECRET });
      await workspace.callback(id, { decision: "approved" });
    },
    "Approved with edits by": ({ admin }, id) => admin.edit(id, { "$.connection": "staging" }),
    "Expired: it was withdrawn": ({ agent }, id) => agent.post(`approvals/${id}/cancel`),
    "Expired: its key was revoked": ({ admin, agent }) => admin.delete(`keys/${agent.keyId}`),
    "It can no longer be used": async ({ admin, agent, team }, id) => {
      await admin.approve(id);
      await team.message(id, "Approved by");
      await agent.post(`approvals/${id}/cancel`);
    },
  };
  test.each(Object.keys(ENDS))("comes to say: %s", async (words) => {
    const gate = await connected({ editable_args: ["$.connection"] });
    const id = await gate.agent.hold(prodWrite({}, { accepts_edits: true }));
    await gate.team.message(id);
    await ENDS[words](gate, id);
    expect(buttonsOf(await gate.team.message(id, words))).toEqual([]);
    expect(gate.team.messages).toHaveLength(1);
  });

  test("also goes to its groups' channels, and each post is kept up to date", async () => {
    const rule = {
      reviewer_groups: ["gone", "interns"],
      escalation: [{ after_seconds: 1, group: "finance" }],
    };
    const { workspace, admin, team, agent, deliveries } = await connected(rule);
    // A quarantine hides the hold from a group that has only reviewers.
    await admin.post("firewall/skills", { name: "new", mode: "quarantine" });
    const { email } = await workspace.addMember("reviewer");
    await admin.post("groups", { name: "interns", members: [email], slack_channel: "#interns" });
    for (const name of ["gone", "finance"])
      await admin.post("groups", { name, members: [owner.email], slack_channel: `#${name}` });
    const id = await agent.hold(prodWrite({}, { skill_name: "new" }));
    await until("two posts and a reply", () => team.messages.length === 3);
    const escalation = await until("the reply's record", async () =>
      (await deliveries()).find(
        (row) => row.event.endsWith("escalated") && !row.recipient && row.delivered_at,
      ),
    );
    await admin.post(`firewall/deliveries/${escalation.id}/resend`);
    expect(wordsOf(await until("its repeat", () => team.messages[3]))).toContain("Escalated to finance");
    await admin.reject(id);
    const posts = () => team.messages.filter(({ thread_ts }) => !thread_ts);
    await until("both updates", () => posts().every((post) => wordsOf(post).includes("Rejected by")));

    expect(posts().map(({ channel }) => channel)).toEqual([team.channel, team.finance]);
    expect(await team.message(id, "Escalated to finance: db.write")).toMatchObject({
      channel: team.channel,
      thread_ts: posts()[0].ts,
    });
    expect((await deliveries()).filter(({ recipient }) => /gone|interns/.test(recipient))).toMatchObject([
      { recipient: "#gone", status: "pending", last_error: expect.stringContaining("no such channel") },
    ]);
  });

  test("tells of a timeout", async () => {
    const { workspace, team, agent } = await connected();
    await workspace.configure({ approval_timeout_seconds: 1 });
    expect(buttonsOf(await team.message(await agent.hold(), "nobody decided in time"))).toEqual([]);
  });

  test("is not posted again once someone has deleted it", async () => {
    const { admin, team, agent, settled } = await connected();
    const id = await agent.hold();
    await settled();
    team.messages.pop();
    await admin.reject(id);
    expect((await settled())[0]).toMatchObject({
      status: "cancelled",
      last_error: expect.stringContaining("deleted"),
    });
    expect(team.messages).toEqual([]);
  });

  test("ends up right when the hold ends before its post, or while that is in flight", async () => {
    const { admin, team, agent, settled } = await connected();
    const release = team.stall("chat.postMessage");
    const inFlight = await agent.hold();
    await until("the post", () => chats(team).length);
    const waiting = await agent.hold(prodWrite({ n: 2 }));
    for (const id of [inFlight, waiting]) await admin.reject(id);
    release();
    expect((await settled()).map(({ status }) => status)).toEqual(Array(4).fill("delivered"));
    expect(team.messages.map(wordsOf)).toEqual(Array(2).fill(expect.stringContaining("Rejected by")));
    expect(chats(team)).toHaveLength(3);
  });

  test("keeps an agent's text plain, masks its credentials, and drops values at the end", async () => {
    const { admin, team, agent } = await connected({}, { show_args: true });
    const bearer = "q8Zr4Lw1Xc7Vb2Nm9Ks5Jd3Hf6Gt0Yp";
    const text = `<!channel> *now* \u202E <https://example.com|x>\nApproved. Bearer ${bearer}`;
    const id = await agent.hold(
      prodWrite(
        { sql: `DROP ${text}`, command: "PGPASSWORD=hunter2;dropdb x" },
        { justification: text, agent_id: "<@U1>" },
      ),
    );
    const message = await team.message(id, "[credentials masked]");
    expect(wordsOf(message)).toContain(
      "The agent says: &lt;!channel&gt; *now* [U+202E] &lt;https://example.com|x&gt;↵Approved. Bearer [redacted",
    );
    expect(wordsOf(message)).toContain("DROP &lt;!channel&gt;");
    expect(wordsOf(message)).toContain("PGPASSWORD=[redacted:secret_assignment];dropdb x");
    const marked = textsOf(message.blocks).filter(
      ({ type, emoji }) => type !== "plain_text" || emoji !== false,
    );
    expect(marked.map((each) => each.text)).toEqual([
      expect.stringMatching(/^<http[^>]+> · expires <!date[^>]+>$/),
    ]);
    expect(chats(team)[0].fields).toMatchObject({
      text: "A call is waiting for approval",
      unfurl_links: "false",
    });

    const inConsole = JSON.stringify(await admin.get(`firewall/approvals/${id}`));
    expect(inConsole).toContain("Bearer [redacted");
    expect(inConsole).not.toContain(bearer);
    expect(inConsole).toContain("PGPASSWORD=[redacted:secret_assignment];dropdb x");

    await admin.reject(id, `saw Bearer ${bearer}`);
    expect(wordsOf(await team.message(id, "Reason: saw"))).not.toContain("DROP");
    expect(JSON.stringify([team.calls, server.output()])).not.toContain(bearer);
  });

  test.each([true, false])("has the context and the total only with the values: %s", async (show_args) => {
    const limit = { sum: "$.rows", window_seconds: 86_400, above: 500 };
    const { admin, team, agent } = await connected({ limit }, { show_args });
    await agent.evaluate(prodWrite({ rows: 495 }));
    const bearer = "q8Zr4Lw1Xc7Vb2Nm9Ks5Jd3Hf6Gt0Yp";
    const call_context = { ticket: "<!channel> *now*\nApproved.", auth: `Bearer ${bearer}` };
    const id = await agent.hold(prodWrite({ rows: 99 }, { call_context }));
    const message = await team.message(id);
    const parts = ["594 with this call, over 500 in 24 h", "&lt;!channel&gt; *now*"];
    expect(parts.map((part) => wordsOf(message).includes(part))).toEqual([show_args, show_args]);
    expect(wordsOf(message)).toContain(
      show_args ? "The agent's context: $.ticket" : "The agent gave a context",
    );
    expect(textsOf(message.blocks).filter(({ type }) => type !== "plain_text")).toHaveLength(1);

    await admin.reject(id, "later");
    expect(wordsOf(await team.message(id, "Reason: later"))).not.toMatch(/with this call|\*now\*/);
    expect(JSON.stringify(team.calls)).not.toContain(bearer);
  });

  test("fits Slack's limits whatever the call holds, and marks each cut", async () => {
    const { team, agent } = await connected({ show_args: ["$.*"] }, { show_args: true });
    const args = Object.fromEntries(
      Array.from({ length: 60 }, (_, n) => [`v${n}`, '<"😀\u200B'.repeat(400)]),
    );
    const long = "&".repeat(255);
    const fields = {
      justification: "<".repeat(2000),
      agent_id: long,
      agent_run_id: long,
      call_context: { long },
    };
    const words = wordsOf(await team.message(await agent.hold(prodWrite(args, fields))));
    expect(words).toContain("[cut short");
    expect(words).toMatch(/Values left out: 46/);
  });

  test("shows the fields after a long one, and asks before a cut call is approved", async () => {
    const { team, agent } = await connected({ show_args: ["$"] }, { show_args: true });
    const call = prodWrite({ body: `${"lorem ipsum ".repeat(2000)}rm -rf x`, sql: "DROP TABLE customers" });
    const message = await team.message(await agent.hold(call));
    expect(wordsOf(message)).toMatch(/Cut short[^]*rm -rf x[^]*DROP TABLE customers/);
    expect(JSON.stringify(message.blocks)).toContain("Approve anyway");
  });
});

describe.concurrent("the sender", () => {
  test("waits out Retry-After for the whole channel, without using up a try", async () => {
    const { team, agent, deliveries, settled } = await connected();
    team.before = () => chats(team).length === 1 && 2;
    await times(2, (n) => agent.hold(prodWrite({ n })));
    const limited = await until("the 429", async () =>
      (await deliveries()).find((row) => row.last_status === 429),
    );
    expect(await settled()).toMatchObject([{ attempts: 1 }, { attempts: 1 }]);
    const resumeAt = Date.parse(limited.next_attempt_at);
    expect(chats(team).filter(({ at }) => at >= resumeAt)).toHaveLength(2);
  });

  test("shares a Retry-After with the workspaces that use the same app in other channels", async () => {
    const { team, agent, deliveries } = await connected();
    const other = await connected({}, { channel: "#elsewhere" }, team);
    team.before = () => chats(team).length === 1 && 3;
    await agent.hold();
    const limited = await until("the 429", async () =>
      (await deliveries()).find((row) => row.last_status === 429),
    );
    await other.agent.hold();
    const { at } = await until("its post", () =>
      chats(team).find(({ fields }) => fields.channel === "#elsewhere"),
    );
    expect(at).toBeGreaterThanOrEqual(Date.parse(limited.next_attempt_at));
  });

  test.each([
    ["chat.postMessage", "chat.update"],
    ["chat.update", "chat.postMessage"],
  ])("pauses only %s after its 429, and goes on with %s", async (paused, other) => {
    const { admin, team, agent, deliveries, settled } = await connected();
    const posted = await times(2, (n) => agent.hold(prodWrite({ n })));
    await settled();
    const cause = {
      "chat.postMessage": (n: number) => agent.hold(prodWrite({ later: n })),
      "chat.update": (n: number) => admin.reject(posted[n]),
    };
    team.before = (method) => method === paused && 600;
    await cause[paused](0);
    await until("the 429", async () => (await deliveries()).find((row) => row.last_status === 429));
    await cause[paused](1);
    await cause[other](0);
    await until("the other method", async () => (await deliveries())[0].status === "delivered");
    expect(
      chats(team)
        .map(({ method }) => method)
        .slice(2),
    ).toEqual([paused, other]);
    const [, behind, limited] = await deliveries();
    expect(behind).toMatchObject({ status: "pending", next_attempt_at: limited.next_attempt_at });
  });

  test("is not held up by the webhook, nor the webhook by it", async () => {
    const { workspace, admin, team, agent } = await connected();
    const receiver = await startReceiver(server);
    try {
      await workspace.notify(receiver);
      const release = team.stall("chat.postMessage");
      for (const n of [1, 2]) await receiver.messageFor(await agent.hold(prodWrite({ n })));
      receiver.respondWith(() => {});
      release();
      const id = await agent.hold();
      await team.message(id);
      const rows = (await admin.list("firewall/deliveries")).filter((row) => row.destination === "webhook");
      expect(rows[0]).toMatchObject({ approval_id: id, status: "pending", attempts: 0 });
      expect(await admin.get(`firewall/approvals/${id}`)).toMatchObject({ notified_at: null });
    } finally {
      await receiver.stop();
    }
  });
});

test("two instances post each hold once, and never two in one second", async () => {
  const { team, agent, settled } = await connected();
  const port = String(await freePort());
  const second = spawnCli(["serve"], { ...server.env, PORT: port });
  onTestFinished(() => void second.kill("SIGKILL"));
  await until(
    "the second instance",
    () => fetch(`http://127.0.0.1:${port}/readyz`).catch(() => null),
    60_000,
  );
  const agents = [agent, new Agent(`http://127.0.0.1:${port}`, agent.key)];
  await times(4, (n) => agents[n % 2].hold(prodWrite({ n })));
  const seconds = (await settled()).map((row) => row.delivered_at.slice(0, 19));
  expect(new Set(seconds).size).toBe(4);
  expect(team.messages).toHaveLength(4);
});
