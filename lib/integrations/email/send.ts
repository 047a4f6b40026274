import { describeFailure } from "@/lib/base/outbound/describe-failure";
import { config, type MailConfig } from "@/lib/base/runtime/config";
import type { Attempt } from "@/lib/features/outbox/attempt";
import { asHtml, asText, type Letter } from "./layout";

interface SmtpError extends Error {
  code?: string;
  originalCode?: string;
  command?: string;
  response?: string;
  responseCode?: number;
}

export interface MailAttempt extends Attempt {
  /** The server works, and refused this address. */
  refusedAddress?: boolean;
}

/** Many servers refuse the sender, or to relay, only once they are told the recipient. Not all give a code for it. */
const ABOUT_SET_UP = /\b[45]\.(7\.\d|1\.[78]\b)|relay|sender|authenticat/i;

/** A server's reply may quote what it was sent, which includes the password and an invitation's link. */
function quoted(response: string, { auth }: MailConfig): string {
  const text = response.replace(/inv_[\w-]+/g, "…").replace(/\s+/g, " ");
  return (auth ? text.replaceAll(auth.pass, "…") : text).slice(0, 200).replace(/[. ]+$/, "");
}

function failure(error: SmtpError, mail: MailConfig): MailAttempt {
  const { code, originalCode, command, response, responseCode: status } = error;
  const retry = (cause: string): Attempt => ({ result: "retry", status, error: cause });
  if (code === "EAUTH") return retry("the mail server refused the user or password in HOLDPOINT_SMTP_URL");
  if (command === "STARTTLS" && status) return retry("the mail server does not offer STARTTLS");
  if (!status || !response)
    return retry(
      `the mail server could not be reached: ${describeFailure({ ...error, message: error.message, code: originalCode ?? code })}`,
    );
  const cause = `the mail server answered ${quoted(response, mail)}`;
  // What the operator can mend is retried, so that the message goes once they have.
  if (command !== "RCPT TO" || ABOUT_SET_UP.test(response.replace(/\S*@\S*/g, ""))) return retry(cause);
  return { ...retry(cause), result: status >= 550 ? "failed" : "retry", refusedAddress: true };
}

/** One connection for each message, so that none waits behind another. The operator names the server, so the address guard does not apply. */
export async function sendMail(
  to: string,
  id: string,
  letter: Letter,
  signal: AbortSignal,
): Promise<MailAttempt> {
  const { mail, url } = config();
  if (!mail) return { result: "cancelled", error: "the mail server is no longer set" };
  // Loaded late, since every thread would otherwise load it at its start.
  const { createTransport } = await import("nodemailer");
  const transport = createTransport({
    host: mail.host,
    port: mail.port,
    secure: mail.tls === "implicit",
    requireTLS: mail.tls === "required",
    ignoreTLS: mail.tls === "off",
    auth: mail.auth ?? undefined,
    name: /^[\w-]+(\.[\w-]+)*\.[a-z]+$/.exec(new URL(url).hostname)?.[0],
  });
  try {
    await transport.sendMail({
      from: mail.from,
      to: { name: "", address: to },
      messageId: `<${id}@${mail.from.address.split("@").at(-1)}>`,
      subject: letter.subject,
      text: asText(letter),
      html: asHtml(letter),
      // So that no out-of-office reply comes back.
      headers: { "Auto-Submitted": "auto-generated", "X-Auto-Response-Suppress": "All" },
      signal,
    });
    return { result: "delivered", status: 250 };
  } catch (error) {
    if (signal.aborted) return { result: "retry", error: "the mail server did not answer in time" };
    return failure(error as SmtpError, mail);
  }
}
