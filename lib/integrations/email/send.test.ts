import { expect, onTestFinished, test } from "vitest";
import { startMailServer } from "@/e2e/support/mail-server";
import { createCertificate } from "@/e2e/support/receiver";
import { freePort } from "@/e2e/support/wait";
import { setConfig, type Config } from "@/lib/base/runtime/config";
import { mailConfig } from "@/lib/base/runtime/mail-config";
import { digestOf, type News } from "@/lib/features/notifications/digest";
import { digestLetter } from "./letters";
import { sendMail } from "./send";

async function mailServer(options?: Parameters<typeof startMailServer>[0]) {
  const server = await startMailServer(options);
  onTestFinished(server.stop);
  return server;
}

function send(url: string, toolName = "db.write", signal = new AbortController().signal) {
  const mail = mailConfig({ HOLDPOINT_SMTP_URL: url, HOLDPOINT_MAIL_FROM: "a@example.com" });
  setConfig({ url: "https://holdpoint.example.com", mail } as Config);
  const hold = { id: "1", toolName, ruleLabel: null, keyName: "bot", expiresAt: new Date() };
  const digest = digestOf("msg_1", { id: 1, name: "Acme" }, [{ hold } as News]);
  return sendMail("b@example.com", digest.id, digestLetter(digest, new Date()), signal);
}

test("a name cannot add a header, turn the text round or run on", async () => {
  const { env, mails } = await mailServer();
  await send(env.HOLDPOINT_SMTP_URL, `é\r\nBcc: c@example.com\u202e\0 ${"😀".repeat(200)}`);
  expect(mails).toMatchObject([
    {
      recipients: ["b@example.com"],
      messageId: "<msg_1@example.com>",
      subject: `[Acme] Approval needed: é Bcc: c@example.com ${"😀".repeat(58)}…`,
    },
  ]);
});

test("each failure names its cause, and none the password", async () => {
  const certificate = await createCertificate();
  onTestFinished(certificate.remove);
  const [plain, untrusted] = [await mailServer(), await mailServer({ certificate, secure: true })];
  const url = plain.env.HOLDPOINT_SMTP_URL;
  plain.beforeRecipient.set("b@example.com", () => "554 5.7.1 Relay access denied");
  const outcomes = await Promise.all([
    send(url),
    send(url.replace("p@ss", "hunter2")),
    send(`${url}?starttls=required`),
    send(url.replace("smtp:", "smtps:")),
    send(untrusted.env.HOLDPOINT_SMTP_URL),
    send(`smtp://127.0.0.1:${await freePort()}`),
    send(url, "db.write", AbortSignal.abort()),
  ]);
  expect(outcomes.map(({ result, error }) => `${result}: ${error}`)).toEqual([
    "retry: the mail server answered 554 5.7.1 Relay access denied",
    "retry: the mail server refused the user or password in HOLDPOINT_SMTP_URL",
    "retry: the mail server does not offer STARTTLS",
    "retry: the mail server could not be reached: the server does not speak TLS on that port",
    expect.stringMatching(/^retry: the mail server could not be reached: self.signed certificate/),
    "retry: the mail server could not be reached: the connection was refused",
    "retry: the mail server did not answer in time",
  ]);
});

test("only a refusal of the address itself ends a message", async () => {
  const { env, beforeRecipient } = await mailServer();
  for (const [reply, result, refusedAddress] of [
    ["550 5.1.1 <sender@example.com>: User unknown", "failed", true],
    ["450 4.1.2 Recipient address rejected: Domain not found", "retry", true],
    ["550 relay not permitted", "retry", undefined],
    ["550 Sender verify failed", "retry", undefined],
    ["553 5.1.8 Domain not found", "retry", undefined],
    ["550 SMTP authentication is required", "retry", undefined],
  ]) {
    beforeRecipient.set("b@example.com", () => reply);
    const outcome = await send(env.HOLDPOINT_SMTP_URL);
    expect([outcome.result, outcome.refusedAddress], reply).toEqual([result, refusedAddress]);
  }
});
