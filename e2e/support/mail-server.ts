import { once } from "node:events";
import { readFileSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import PostalMime, { type Email } from "postal-mime";
import { SMTPServer } from "smtp-server";
import type { Certificate } from "./receiver";
import { until } from "./wait";

export const MAIL_USER = "holdpoint@example.com";
/** Every character that means something in a URL. */
export const MAIL_PASSWORD = "p@ss:w/rd?#% é";

export interface Mail extends Email {
  /** The envelope's, whatever the headers say. */
  recipients: string[];
  encrypted: boolean;
  at: number;
}

const refusal = (reply: string) =>
  Object.assign(new Error(reply.slice(4)), { responseCode: Number(reply.slice(0, 3)) });

/** A real SMTP server on loopback, which demands a password. With a certificate it offers STARTTLS, or is `secure` from the start. */
export async function startMailServer({
  certificate,
  secure = false,
}: { certificate?: Certificate; secure?: boolean } = {}) {
  const mails: Mail[] = [];
  /** Each runs before its address is accepted. A string from it, such as "550 No such user", is the refusal. */
  const beforeRecipient = new Map<string, () => unknown>();
  const listener = new SMTPServer({
    secure,
    ...(certificate
      ? { cert: readFileSync(certificate.certFile), key: readFileSync(certificate.keyFile) }
      : { disabledCommands: ["STARTTLS"], allowInsecureAuth: true }),
    disableReverseLookup: true,
    closeTimeout: 1,
    onAuth: ({ username, password }, _session, done) =>
      username === MAIL_USER && password === MAIL_PASSWORD
        ? done(null, { user: username })
        : done(refusal(`535 ${password} is wrong`)),
    async onRcptTo({ address }, _session, done) {
      const reply = await beforeRecipient.get(address)?.();
      done(typeof reply === "string" ? refusal(reply) : null);
    },
    async onData(stream, { envelope, secure: encrypted }, done) {
      const mail = await PostalMime.parse(await buffer(stream));
      const recipients = envelope.rcptTo.map(({ address }) => address);
      mails.push({ ...mail, recipients, encrypted, at: performance.now() });
      done();
    },
  });
  // A client that is killed resets its connection.
  listener.on("error", () => {});
  await once(listener.listen(0, "127.0.0.1"), "listening");
  const { port } = listener.server.address() as AddressInfo;
  const to = (address: string) => mails.filter(({ recipients }) => recipients.includes(address));

  return {
    env: {
      HOLDPOINT_SMTP_URL: `smtp${secure ? "s" : ""}://${MAIL_USER}:${MAIL_PASSWORD}@127.0.0.1:${port}`,
      HOLDPOINT_MAIL_FROM: `Acme Approvals <${MAIL_USER}>`,
    },
    mails,
    beforeRecipient,
    to,
    /** Waits for a mail to the address with these words in its text. */
    mailTo: (address: string, words: string) =>
      until(`"${words}" in a mail to ${address}`, () =>
        to(address).find(({ text }) => text?.includes(words)),
      ),
    stop: () => new Promise<void>((resolve) => listener.close(resolve)),
  };
}
