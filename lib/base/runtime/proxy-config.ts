import { isIPv6 } from "node:net";
import { domainToASCII } from "node:url";
import { readCidr } from "@/lib/base/addresses/cidr";
import type { HostPattern, ProxyConfig, ProxyServer } from "./config";
import { StartupError } from "./startup-error";

type Env = Record<string, string | undefined>;
type Setting = { name: string; text: string };

/** At a proxy, these would name the proxy's own machine. */
const LOOPBACK: HostPattern[] = ["localhost", "127.0.0.0/8", "::1"].map((host) => ({ host, port: null }));
/** Chromium's word for sending loopback requests to the proxy too. */
const WITHOUT_LOOPBACK = "<-loopback>";

/** The lower-case variable wins, as in curl. */
function settingOf(env: Env, variable: string): Setting {
  const name = env[variable.toLowerCase()]?.trim() ? variable.toLowerCase() : variable;
  return { name, text: env[name]?.trim() ?? "" };
}

function basicAuthorization({ username, password }: URL): string | null {
  if (!username && !password) return null;
  return `Basic ${Buffer.from(decodeURIComponent(`${username}:${password}`)).toString("base64")}`;
}

/** No message quotes the text, which can hold a password. */
function readServer({ name, text }: Setting): ProxyServer | null {
  if (!text) return null;
  try {
    const url = new URL(text.includes("://") ? text : `http://${text}`);
    // A password with a bare / ? or # can parse as a port and a path.
    const isOrigin = /^https?:$/.test(url.protocol) && url.pathname + url.search + url.hash === "/";
    if (isOrigin) return { origin: url.origin, authorization: basicAuthorization(url) };
  } catch {
    // Refused below, because the parser's own error holds the text.
  }
  throw new StartupError(
    `${name} must be an http:// or https:// address such as http://proxy.example.com:3128, with any user name and password percent-encoded.`,
  );
}

function readPattern(entry: string): HostPattern | null {
  if (entry === "*" || readCidr(entry)) return { host: entry, port: null };
  const [, ipv6, name = "", digits] =
    /^(?:\[(.+)\]|(?:\*?\.)?([^:/\\?#]+?)\.?)(?::(\d+))?$/.exec(entry) ?? [];
  const port = digits === undefined ? null : Number(digits);
  if (port !== null && (port < 1 || port > 65535)) return null;
  if (ipv6) return isIPv6(ipv6) ? { host: ipv6, port } : null;
  const host = domainToASCII(name);
  return /^[\w-]+(\.[\w-]+)*$/.test(host) ? { host, port } : null;
}

function entriesOf({ text }: Setting): string[] {
  return text.toLowerCase().match(/[^\s,]+/g) ?? [];
}

function readDirect(setting: Setting): HostPattern[] {
  const entries = entriesOf(setting);
  const listed = entries.flatMap((entry, index) => {
    const pattern = entry === WITHOUT_LOOPBACK ? [] : readPattern(entry);
    if (pattern) return pattern;
    throw new StartupError(
      `Entry ${index + 1} of ${setting.name} must be a host name, an address or a CIDR, such as example.com, example.com:8443 or 10.0.0.0/8.`,
    );
  });
  return entries.includes(WITHOUT_LOOPBACK) ? listed : [...LOOPBACK, ...listed];
}

function readResolves(setting: Setting): HostPattern[] {
  return entriesOf(setting).map((entry, index) => {
    const pattern = readPattern(entry);
    if (pattern && !readCidr(pattern.host)) return pattern;
    throw new StartupError(
      `Entry ${index + 1} of ${setting.name} must be a host name such as slack.com, or *.`,
    );
  });
}

export function proxyConfig(env: Env): ProxyConfig {
  const https = readServer(settingOf(env, "HTTPS_PROXY"));
  const http = readServer(settingOf(env, "HTTP_PROXY"));
  const resolves = readResolves({
    name: "HOLDPOINT_PROXY_RESOLVES",
    text: env.HOLDPOINT_PROXY_RESOLVES ?? "",
  });
  if (resolves.length > 0 && !https) throw new StartupError("HOLDPOINT_PROXY_RESOLVES needs HTTPS_PROXY.");
  // Without a proxy, a NO_PROXY that was written for other programs must not stop the start.
  return { https, http, resolves, direct: https || http ? readDirect(settingOf(env, "NO_PROXY")) : [] };
}
