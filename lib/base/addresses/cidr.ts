import ipaddr from "ipaddr.js";

export type Address = ipaddr.IPv4 | ipaddr.IPv6;
/** Plain data, so that it can be passed to another thread. */
export type Cidr = { bytes: number[]; bits: number };

const MAPPED_PREFIX_BITS = 96;

/** Null for anything else, including forms such as `010.1` that programs read in different ways. */
export function readAddress(text: string): Address | null {
  if (text.length > 64) return null;
  if (!text.includes(":")) return ipaddr.IPv4.isValidFourPartDecimal(text) ? ipaddr.IPv4.parse(text) : null;
  if (text.includes(".") && !readAddress(text.slice(text.lastIndexOf(":") + 1))) return null;
  // ipaddr.js would take the obsolete ::a.b.c.d for a mapped address, which it is not.
  if (/^::\w+\./.test(text) || !ipaddr.IPv6.isValid(text)) return null;
  return ipaddr.process(text);
}

/** A bare address is the range that holds only itself. */
export function readCidr(text: string): Cidr | null {
  const [, host = "", length] = /^([^/]+)(?:\/(\d{1,3}))?$/.exec(text) ?? [];
  const base = readAddress(host);
  if (!base) return null;
  const size = base.kind() === "ipv4" ? 32 : 128;
  const mapped = size === 32 && host.includes(":");
  const bits = length === undefined ? size : Number(length) - (mapped ? MAPPED_PREFIX_BITS : 0);
  return bits >= 0 && bits <= size ? { bytes: base.toByteArray(), bits } : null;
}

export function inCidr(address: Address, { bytes, bits }: Cidr): boolean {
  const base = ipaddr.fromByteArray(bytes);
  return address.kind() === base.kind() && address.match(base, bits);
}
