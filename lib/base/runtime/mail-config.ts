import { z } from "zod";
import type { MailConfig } from "./config";
import { StartupError } from "./startup-error";

export const mailVariables = z.object({
  HOLDPOINT_SMTP_URL: z.string().optional(),
  HOLDPOINT_MAIL_FROM: z.string().optional(),
});

// Not `new URL`: a pasted password may have any of `@ / ? # :` unescaped, so the host is what follows the last `@`.
const SMTP_URL =
  /^(?<scheme>smtps?):\/\/(?:(?<user>[^:]*)(?::(?<password>.*))?@)?(?<host>[\w.-]+|\[[\da-f:.]+\])(?::(?<port>\d{1,5}))?\/?(?:\?(?<query>[^@]*))?$/is;
const NAMED_ADDRESS = /^(?<name>[^<>]*)<\s*(?<address>[^<>]*?)\s*>$/;
const LOOPBACK = /^(localhost|127(\.\d+){3}|::1)$/i;

/** No message quotes the URL, since it holds the password. */
function refuseUrl(cause: string): never {
  throw new StartupError(`HOLDPOINT_SMTP_URL: ${cause}.`);
}

/** An env file read by Docker keeps the quotes around a value. */
function unquoted(text: string): string {
  return text.trim().replace(/^(["'])(.*)\1$/s, "$2");
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function tlsOf(scheme: string, query: string | undefined, mustEncrypt: boolean): MailConfig["tls"] {
  const asked = query ? /^starttls=(required|optional|off)$/i.exec(query)?.[1]?.toLowerCase() : null;
  if (asked === undefined) refuseUrl("the only option is ?starttls=required, optional or off");
  if (scheme.toLowerCase() === "smtp")
    return (asked as MailConfig["tls"] | null) ?? (mustEncrypt ? "required" : "optional");
  return asked
    ? refuseUrl("smtps:// is encrypted from the start, so it takes no starttls option")
    : "implicit";
}

function serverOf(url: string): Omit<MailConfig, "from"> {
  const parts = SMTP_URL.exec(unquoted(url))?.groups;
  if (!parts?.scheme || !parts.host)
    refuseUrl("must look like smtp://user:password@mail.example.com:587, or start with smtps://");
  const { scheme, user, password, query } = parts;
  const host = parts.host.replace(/^\[|\]$/g, "");
  if (user !== undefined && !(user && password)) refuseUrl("give both a user and a password, or neither");
  const auth = user && password ? { user: decoded(user), pass: decoded(password) } : null;
  const tls = tlsOf(scheme, query, auth !== null && !LOOPBACK.test(host));
  const port = Number(parts.port ?? (tls === "implicit" ? 465 : 587));
  if (port < 1 || port > 65_535) refuseUrl("the port must be from 1 to 65535");
  if (port === 465 && tls !== "implicit")
    refuseUrl("port 465 is encrypted from the start, so write smtps://");
  return { host, port, tls, auth };
}

function senderOf(text: string): MailConfig["from"] {
  const whole = unquoted(text);
  const { name = "", address = whole } = NAMED_ADDRESS.exec(whole)?.groups ?? {};
  if (!z.regexes.html5Email.test(address))
    throw new StartupError(
      "HOLDPOINT_MAIL_FROM: must be one address, such as holdpoint@example.com or Holdpoint <holdpoint@example.com>.",
    );
  return { name: unquoted(name) || "Holdpoint", address };
}

export function mailConfig(variables: z.output<typeof mailVariables>): MailConfig | null {
  const { HOLDPOINT_SMTP_URL: url, HOLDPOINT_MAIL_FROM: from } = variables;
  if (!url && !from) return null;
  if (!url) throw new StartupError("HOLDPOINT_SMTP_URL is required with HOLDPOINT_MAIL_FROM.");
  const server = serverOf(url);
  if (!from) throw new StartupError("HOLDPOINT_MAIL_FROM is required with HOLDPOINT_SMTP_URL.");
  return { ...server, from: senderOf(from) };
}
