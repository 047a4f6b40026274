import { afterAll, beforeAll, describe, expect, inject, test } from "vitest";
import { Agent, prodWrite } from "../support/agent";
import { Api } from "../support/api";
import { database, times } from "../support/fixtures";
import { MAIL_PASSWORD, startMailServer } from "../support/mail-server";
import { PASSWORD } from "../support/member";
import { createCertificate, startReceiver } from "../support/receiver";
import { startServer, type Server } from "../support/server";
import { sql, storedText } from "../support/storage";
import { until } from "../support/wait";
import { addWorkspace, HOLD_PROD_WRITES, setUpOwner, uniqueEmail, type Owner } from "../support/workspace";

let certificate: Awaited<ReturnType<typeof createCertificate>>;
let mail: Awaited<ReturnType<typeof startMailServer>>;
let server: Server;
let owner: Owner;
beforeAll(async () => {
  certificate = await createCertificate();
  mail = await startMailServer({ certificate });
  const env = { ...mail.env, NODE_EXTRA_CA_CERTS: certificate.certFile };
  server = await startServer({ database, clusterUrl: inject("clusterUrl"), env });
  owner = await setUpOwner(server);
});
afterAll(() => Promise.all([server.stop(), mail.stop(), certificate.remove()]));

async function gate(rule: object = {}) {
  const workspace = await addWorkspace(server, owner);
  const { admin } = workspace;
  await workspace.addRule({ ...HOLD_PROD_WRITES, show_args: ["$"], ...rule });
  /** The messages that tell of holds, newest first. */
  const deliveries = async (to?: string) =>
    (await admin.list("firewall/deliveries?destination=email")).filter(
      ({ event, recipient }) => event.startsWith("firewall.approval") && (to ?? recipient) === recipient,
    );
  const latest = (to: string, wanted: (row) => unknown) =>
    until(`a delivery to ${to}`, async () => (await deliveries(to)).slice(0, 1).find(wanted));
  /** Skips what is left of a pause, or of a wait between tries. */
  const tryNow = ({ id }) => admin.post(`firewall/deliveries/${id}/resend`);
  return { workspace, admin, agent: await workspace.addAgent(), deliveries, latest, tryNow };
}

const emailStatus = async (admin) => (await admin.get("channels")).data.find(({ kind }) => kind === "email");
const isWaiting = ({ status }) => status === "pending";
const isDelivered = ({ status }) => status === "delivered";
const aboutHolds = (to: string) => mail.to(to).filter(({ subject }) => !subject.startsWith("Join"));
const hourFromNow = (hours: number) =>
  new Date(Date.now() + hours * 3_600_000)
    .toLocaleTimeString("en-GB", { timeZone: "Asia/Kolkata" })
    .slice(0, 5);

/** Waits until every hold so far is covered by a message to each member that it concerns. */
const allRouted = (workspaceId: number) =>
  until("the notices to be routed", async () => {
    const unrouted = `SELECT 1 FROM "Notice" WHERE "workspaceId" = ${workspaceId} AND NOT "routed"`;
    return (await sql(server.env, unrouted)).length === 0;
  });

function stall(address: string) {
  let release: () => void;
  const stalled = { reached: false, release: () => release() };
  const released = new Promise<void>((resolve) => (release = resolve));
  mail.beforeRecipient.set(address, () => {
    stalled.reached = true;
    return released;
  });
  return stalled;
}

describe.concurrent("email", () => {
  test("reaches just those who may decide, with no argument, and keeps an agent's text as text", async () => {
    const { workspace, admin, agent, deliveries } = await gate({
      tool_name_glob: "db.*",
      reviewer_groups: ["dba"],
    });
    const [named, muted, other] = await times(3, () => workspace.addMember("reviewer"));
    await Promise.all([workspace.admit("viewer"), workspace.admit("developer")]);
    await admin.post("groups", { name: "dba", members: [named.email, muted.email] });
    await muted.put("notifications", { channels: ["push"] });

    const tool_name = `db.<img src=x>"&'=?utf-8?q?hi?= https://evil.example`;
    const call = prodWrite({ sql: "DROP TABLE plans" }, { tool_name, justification: "plans is unused" });
    const id = await agent.hold(call);

    const { subject, text, html, headers, from, encrypted, recipients } = await mail.mailTo(named.email, id);
    const shown = `db.<img src=x>"&'[=]?utf-8?q?hi?= https[:]//evil.example`;
    expect(subject).toBe(`[Acme] Approval needed: ${shown}`);
    expect(text).toContain(
      `Tool: ${shown}\nRule: hold prod db writes\nKey: deploy-bot\nExpires: in 24 hours`,
    );
    expect(html).toContain("db.&#60;img src=x&#62;&#34;&#38;&#39;");
    expect(new Set([text, html].join().match(/https?:\/\/[^\s"]+/g))).toEqual(
      new Set([`${server.url}/approvals/${id}`]),
    );
    expect(JSON.stringify([text, html, headers])).not.toMatch(/plans|connection/);
    expect([from.name, encrypted, recipients]).toEqual(["Acme Approvals", true, [named.email]]);
    expect(
      await until("its record", async () => (await deliveries()).every(isDelivered) && deliveries()),
    ).toMatchObject([
      { recipient: named.email, approval_id: id, event: "firewall.approval.pending", last_status: 250 },
    ]);
    expect(mail.mails.filter((each) => each.text.includes(id))).toHaveLength(1);

    expect(await emailStatus(admin)).toMatchObject({ announces_holds: true, only_reviewers: false });
    const sendTest = () => other.send("POST", "notifications/test", { channel: "email" });
    expect((await sendTest()).body).toMatchObject({ status: "delivered" });
    expect(aboutHolds(other.email)).toMatchObject([{ subject: "[Acme] A test from Holdpoint" }]);

    mail.beforeRecipient.set(other.email, () => "550 No such user");
    expect((await times(20, sendTest)).filter(({ status }) => status === 429)).toHaveLength(1);
    expect((await emailStatus(admin)).last_error).toBe(
      `for ${other.email}, the mail server answered 550 No such user`,
    );
  });

  test("makes one message of the holds that follow the first, less those that have ended", async () => {
    const { workspace, admin, agent, latest, tryNow } = await gate();
    const { email } = await workspace.addMember("developer");
    await admin.put("notifications", { channels: [] });
    const stalled = stall(email);
    const first = await agent.hold();
    await until("the first mail to be under way", () => stalled.reached);
    const ended = await agent.hold(prodWrite({ ended: true }));
    await times(98, (n) => agent.hold(prodWrite({ n })));
    await admin.reject(ended);
    stalled.release();

    const waiting = await latest(email, (row) => isWaiting(row) && row.holds === null);
    const sentAt = Date.parse(
      (await admin.list("firewall/deliveries")).find((row) => row.approval_id === first).delivered_at,
    );
    expect(Date.parse(waiting.next_attempt_at) - sentAt).toBe(10_000);
    await allRouted(workspace.id);
    await tryNow(waiting);
    const digest = await mail.mailTo(email, "The queue has the other 88.");
    expect(digest.text).toContain(`Open the queue: ${server.url}/?workspace=${workspace.id}`);
    for (const id of [first, ended]) expect(digest.text).not.toContain(id);
    expect(await latest(email, isDelivered)).toMatchObject({ holds: 98, approval_id: null });
    expect(aboutHolds(email).map(({ subject }) => subject)).toEqual([
      "[Acme] Approval needed: db.write",
      "[Acme] 98 calls need approval",
    ]);
  });

  test("waits out quiet hours, and asks again who may decide when it sends", async () => {
    const { workspace, admin, agent, latest, tryNow } = await gate();
    const [sleeper, demoted] = await times(2, () => workspace.addMember("developer"));
    const quiet_hours = { from: hourFromNow(-1), until: hourFromNow(2), time_zone: " Asia/Kolkata " };
    const wrong = await sleeper.send("PUT", "notifications", {
      quiet_hours: { ...quiet_hours, time_zone: "Mars" },
    });
    expect([wrong.status, wrong.text]).toEqual([400, expect.stringContaining("Europe/Paris")]);
    const { quiet_until } = await sleeper.put("notifications", { quiet_hours });
    await demoted.put("notifications", { quiet_hours });
    const [ended, pending] = [await agent.hold(), await agent.hold(prodWrite({ n: 2 }))];
    await admin.reject(ended);
    await allRouted(workspace.id);

    await tryNow(await latest(sleeper.email, isWaiting));
    await latest(sleeper.email, (row) => row.next_attempt_at === quiet_until);
    expect(aboutHolds(sleeper.email)).toEqual([]);
    await sleeper.put("notifications", { quiet_hours: null });
    expect((await mail.mailTo(sleeper.email, pending)).text).not.toContain(ended);

    await admin.put(`members/${demoted.id}`, { role: "viewer" });
    await sql(server.env, `UPDATE "Member" SET "quietHoursJson" = NULL WHERE "id" = ${demoted.id}`);
    await tryNow(await latest(demoted.email, isWaiting));
    await latest(demoted.email, ({ status }) => status === "cancelled");
    expect(aboutHolds(demoted.email)).toEqual([]);
  });

  test("tells a group of its escalation, and nobody else again", async () => {
    const { workspace, admin, agent, deliveries } = await gate({
      escalation: [{ after_seconds: 1, group: "leads" }],
    });
    const { email } = await workspace.addMember("reviewer");
    await admin.post("groups", { name: "leads", members: [email] });
    const id = await agent.hold();
    expect(await mail.mailTo(email, id)).toMatchObject({ subject: "[Acme] Escalated to leads: db.write" });
    expect(await deliveries(owner.email)).toHaveLength(1);
    await admin.put("notifications", { channels: [] });
    expect(await emailStatus(admin)).toMatchObject({ announces_holds: true, only_reviewers: true });
  });

  test("lets a slow, busy or unknown recipient delay nobody, and shows why", async () => {
    const { workspace, admin, agent, latest, tryNow } = await gate();
    const [slow, busy, unknown, fine] = (await times(4, () => workspace.addMember("developer"))).map(
      ({ email }) => email,
    );
    const receiver = await startReceiver({ certificate });
    await workspace.notify(receiver);
    const stalled = stall(slow);
    mail.beforeRecipient.set(busy, () => "451 4.3.0 Try again later");
    mail.beforeRecipient.set(unknown, () => "550 5.1.1 No such user");
    const id = await agent.hold();

    await Promise.all([mail.mailTo(fine, id), receiver.messageFor(id)]);
    await receiver.stop();
    expect(await latest(unknown, ({ status }) => status === "failed")).toMatchObject({
      attempts: 1,
      last_error: "the mail server answered 550 5.1.1 No such user",
    });
    const failing = await latest(busy, ({ attempts }) => attempts === 2);
    expect(failing).toMatchObject({ status: "pending", last_status: 451 });
    expect((await emailStatus(admin)).last_error).toContain("Try again later");
    expect(aboutHolds(slow)).toEqual([]);

    mail.beforeRecipient.delete(busy);
    stalled.release();
    await tryNow(failing);
    for (const email of [slow, busy]) await latest(email, isDelivered);
    expect(await emailStatus(admin)).toMatchObject({ last_error: null });
  });

  test("carries an invitation, whose secret is kept in the clear nowhere", async () => {
    const { workspace, admin, tryNow } = await gate();
    const email = uniqueEmail("new");
    const delivery = async () => (await admin.list("invitations"))[0].delivery;
    mail.beforeRecipient.set(email, () => "550 No such user");
    const { url } = await (await workspace.session()).post("invitations", { email, role: "reviewer" });
    const token = new URL(url).hash.slice(1);
    await until("the refusal", async () => (await delivery()).status === "failed");
    expect(await emailStatus(admin)).toMatchObject({ last_error: null });
    const seen = [await storedText(server.env), server.output(), await admin.list("firewall/deliveries")];
    for (const secret of [token, MAIL_PASSWORD]) expect(JSON.stringify(seen)).not.toContain(secret);

    mail.beforeRecipient.delete(email);
    await tryNow(await delivery());
    expect(await mail.mailTo(email, url)).toMatchObject({ subject: "Join Acme on Holdpoint" });
    const sent = await until("its record", async () => [await delivery()].find(isDelivered));
    await new Api(server.url).post("/api/invitations/accept", { token, password: PASSWORD });
    await tryNow(sent);
    await until(
      "the cancellation",
      async () => (await admin.list("firewall/deliveries"))[0].status === "cancelled",
    );
    expect(mail.to(email)).toHaveLength(1);
  });
});

test("two instances tell of each hold once, and a kill in the middle of a send loses nothing", async () => {
  const { workspace, admin, agent, latest, tryNow, deliveries } = await gate();
  const emails = (await times(3, () => workspace.addMember("developer"))).map(({ email }) => email);
  await admin.put("notifications", { channels: [] });
  const stalls = emails.map(stall);
  const first = await agent.hold();
  await until("the mails to be under way", () => stalls.every(({ reached }) => reached));
  await server.kill();
  mail.beforeRecipient.clear();
  const [second] = await Promise.all([server.addInstance(), server.start()]);

  const agents = [agent, new Agent(second.url, agent.key)];
  const ids = [first, ...(await times(6, (n) => agents[n % 2].hold(prodWrite({ n }))))];
  await allRouted(workspace.id);
  for (const email of emails) await tryNow(await latest(email, isWaiting));
  await until("an empty outbox", async () => (await deliveries()).every(isDelivered));
  for (const email of emails) {
    const told = aboutHolds(email).flatMap(({ text }) => text.match(/(?<=approvals\/)\w+/g));
    expect(told.sort()).toEqual(ids.sort());
  }
});
