import { createCipheriv, hkdfSync, randomBytes } from "node:crypto";
import { expect, inject, onTestFinished, test } from "vitest";
import { database } from "../support/fixtures";
import { newInstance } from "../support/instance";
import { createCertificate, startReceiver } from "../support/receiver";
import { buttonsOf, startSlack } from "../support/slack";
import { reopen } from "../support/stock";
import { createStorage, sql } from "../support/storage";
import { signature, WEBHOOK_SECRET } from "../support/workspace";
import { loadDump } from "./dump";
import { storedFile, storedJson } from "./stored";

/** As 0.1.0 sealed a value. It stays apart from today's code, so that a change there fails this test. */
function sealedByRelease(secret: string, text: string, owner: string) {
  const key = Buffer.from(hkdfSync("sha256", secret, "holdpoint", "encryption", 32));
  const nonce = randomBytes(12);
  const cipher = createCipheriv("aes-256-gcm", key, nonce).setAAD(Buffer.from(owner));
  return Buffer.concat([nonce, cipher.update(text), cipher.final(), cipher.getAuthTag()]).toString("base64");
}

test("a released workspace with Slack, a webhook and messages pending goes on working", async () => {
  const { secret, stocked } = storedJson("0.1.0", `${database}.json`);
  const { id, ids, email } = stocked;
  const [slack, certificate] = [await startSlack(), await createCertificate()];
  const [team, receiver] = [slack.addTeam(), await startReceiver({ certificate })];
  const storage = await createStorage(database, inject("clusterUrl"));
  const trust = { HOLDPOINT_OUTBOUND_ALLOW: "127.0.0.1/32", NODE_EXTRA_CA_CERTS: certificate.certFile };
  const server = await newInstance({ ...storage.env, ...slack.env, ...trust, HOLDPOINT_SECRET: secret });
  onTestFinished(async () => {
    await server.kill();
    await Promise.all([slack.stop(), receiver.stop(), certificate.remove(), storage.remove()]);
  });

  // One hold waits for its post and its webhook. Another was posted, and waits for the update that says it was rejected.
  await loadDump(storage.env, storedFile("0.1.0", `${database}.gz`));
  team.messages.push({ channel: team.channel, ts: "1600000000.000001", text: "", blocks: [] });
  const sealed = (kind: string, text: string) =>
    sealedByRelease(secret, text, `Slack ${kind} of workspace ${id}`);
  const past = database === "sqlite" ? Date.parse("2026-01-01") : "'2026-01-01'";
  const body = JSON.stringify({ event: "firewall.approval.pending", data: { approval_id: ids.pending } });
  const waiting = (destination: string, state: string, text = "") =>
    `('msg_${destination}_${state}', ${id}, '${destination}', 'firewall.approval.${state}', '${ids[state]}', '${text}', 'pending', 1, ${past}, ${past})`;
  await sql(
    storage.env,
    `UPDATE "Workspace" SET "slackTokenSealed" = '${sealed("bot token", team.token)}',
      "slackSecretSealed" = '${sealed("signing secret", team.secret)}', "slackTeamId" = '${team.id}',
      "slackTeamName" = 'Zoë''s "team" \\', "slackChannel" = '#approvals', "slackShowArgs" = true,
      "slackFreeAt" = ${past}, "slackError" = 'Slack answered 500', "slackErrorAt" = ${past},
      "webhookUrl" = '${receiver.url}', "webhookEvents" = 'firewall.approval.pending,firewall.approval.approved'
      WHERE "id" = ${id};
    INSERT INTO "SlackPost" VALUES ('${ids.rejected}', '${team.channel}', '1600000000.000001');
    INSERT INTO "OutboxMessage" ("messageId", "workspaceId", "destination", "event", "approvalId", "body", "status",
      "attempts", "nextAttemptAt", "createdAt")
      VALUES ${waiting("slack", "pending")}, ${waiting("slack", "rejected")}, ${waiting("webhook", "pending", body)}`,
  );
  const release = team.stall("chat.postMessage");

  await server.start();

  const { admin, agent } = reopen({ ...server, certificate }, stocked);
  const settings = await admin.get("slack");
  expect(settings).toMatchObject({
    connected: true,
    team: `Zoë's "team" \\`,
    channel: "#approvals",
    show_args: true,
    last_error: "Slack answered 500",
    last_error_at: "2026-01-01T00:00:00.000Z",
  });
  release();
  const { raw, headers } = await receiver.messageFor(ids.pending);
  expect([raw, headers["x-orca-signature"]]).toEqual([body, signature(WEBHOOK_SECRET, body)]);
  expect(await team.message(ids.rejected, "Rejected")).toMatchObject({ ts: "1600000000.000001" });

  await team.click(settings.request_url, await team.message(ids.pending), "Approve", team.addUser(email));
  expect(await agent.poll(ids.pending)).toMatchObject({ state: "approved", decided_via: "slack" });
  await receiver.messageFor(ids.pending, "firewall.approval.approved");
  expect(buttonsOf(await team.message(ids.pending, "in Slack"))).toEqual([]);
  expect(team.messages).toHaveLength(2);
});
