import { compileGlob, isLiteralGlob } from "../glob";
import { perCall } from "../per-call";
import type { Operator } from "./operator";
import { readTexts, trimTexts } from "./text-list";

const WANTED = 'a host such as "example.com" or "*.example.com"';
const MAPPED_IPV4 = /^\[::ffff:([\da-f]+):([\da-f]+)\]$/;

/** Encoding an international name takes quadratic time, so only this much of a URL is parsed. */
const HEAD_LENGTH = 4096;
/** Up to the end of the host, or further. */
const AUTHORITY = /^[^:]*:[/\\]*[^/?#]*/;
const STEPS_PER_URL = 400;

function parseUrl(text: string): URL | null {
  return URL.canParse(text) ? new URL(text) : null;
}

/** Parsed again as http, since other schemes keep a host's capitals and odd spellings of an address. */
function canonicalHost(url: URL): string | null {
  const host = parseUrl(`http://${url.hostname}`)?.hostname;
  const [, high, low] = MAPPED_IPV4.exec(host ?? "") ?? [];
  if (high && low) return new URL(`http://0x${high}${low.padStart(4, "0")}`).hostname;
  return host?.replace(/\.+$/, "") || null;
}

function hostOf(text: string): string | null {
  const url = parseUrl(text.slice(0, HEAD_LENGTH));
  if (!url) return null;
  const sawWholeHost = text.length <= HEAD_LENGTH || (url.pathname + url.search + url.hash).length > 1;
  return sawWholeHost ? canonicalHost(url) : null;
}

const hostIn = perCall((text, budget) => {
  const trimmed = text.trim();
  const head = trimmed.slice(0, HEAD_LENGTH);
  const authority = AUTHORITY.exec(head.replace(/[\t\r\n]/g, ""))?.[0] ?? "";
  const encoded = /[^ -~]|%|xn--/i.test(authority) ? authority.length : 0;
  budget.spend(STEPS_PER_URL + text.length / 4 + 6 * head.length + encoded * (40 + encoded / 2));
  return hostOf(trimmed);
});

function readGlob(typed: string): string {
  const bare = typed.replace(/^[a-z*]+:\/\//i, "").replace(/\/\*?$/, "");
  const quoted = JSON.stringify(typed);
  const name = /^[\da-f]*:[\da-f]*:[\da-f:.]*$/i.test(bare) ? `[${bare}]` : bare.replace(/^\./, "*.");
  if (/[/\\?#@]|:[\d*]*$/.test(name))
    throw new Error(`compares hosts only: take the port or path out of ${quoted}`);
  // A URL parser refuses a star beside numbers, as in 10.0.*.1.
  if (name.includes("*") && /^[\w*.-]+$/.test(name)) return name.toLowerCase().replace(/\.+$/, "");
  const url = /[\s,;]/.test(name) ? null : parseUrl(`http://${name}`);
  const host = url && canonicalHost(url);
  if (!host) throw new Error(`needs ${WANTED}, or a list of them, and ${quoted} is not one`);
  return host.replaceAll("%2A", "*");
}

export const hostMatch: Operator = {
  unreadable: "not a URL with a host",
  normalise: trimTexts,
  compile(operand) {
    const globs = readTexts(operand, WANTED).map(readGlob);
    const hosts = new Set(globs.filter(isLiteralGlob));
    const starred = globs.filter((glob) => !isLiteralGlob(glob));
    const tests = starred.map(compileGlob);
    // A piece between two stars is searched for. One at either end is only compared.
    const searches = starred.filter((glob) => glob.split("*").length > 2);
    const searchedLength = searches.join("").length;
    return (argument, budget) => {
      const host = typeof argument === "string" ? hostIn(argument, budget) : null;
      if (host === null) return null;
      budget.spend(6 * tests.length + searches.length * host.length + searchedLength);
      return hosts.has(host) || tests.some((matches) => matches(host));
    };
  },
};
