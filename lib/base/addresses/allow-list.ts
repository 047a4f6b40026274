import ipaddr from "ipaddr.js";
import { inCidr, readAddress, readCidr, type Address, type Cidr } from "./cidr";

export type { Cidr };

const GLOBAL_UNICAST: Cidr = readCidr("2000::/3") as Cidr;

/** IPv6 ranges that lead to an IPv4 address, and the byte at which they carry it: NAT64 and 6to4. */
const TUNNELS: { range: Cidr; offset: number }[] = [
  { range: readCidr("64:ff9b::/96") as Cidr, offset: 12 },
  { range: readCidr("2002::/16") as Cidr, offset: 2 },
];

/** Reads ranges separated by commas or white space. */
export function parseCidrs(text: string): Cidr[] {
  return text
    .split(/[\s,]+/)
    .filter((entry) => entry !== "")
    .map((entry) => {
      const cidr = readCidr(entry);
      if (!cidr) throw new Error(`${JSON.stringify(entry)} is not a CIDR such as 10.0.0.0/8 or fd00::/8`);
      return cidr;
    });
}

function destination(address: Address): Address {
  const tunnel = TUNNELS.find(({ range }) => inCidr(address, range));
  if (!tunnel) return address;
  return ipaddr.fromByteArray(address.toByteArray().slice(tunnel.offset, tunnel.offset + 4));
}

function isPublic(address: Address): boolean {
  return address.range() === "unicast" && (address.kind() === "ipv4" || inCidr(address, GLOBAL_UNICAST));
}

export function isListedAddress(ip: string, allow: Cidr[]): boolean {
  const address = readAddress(ip);
  return address !== null && allow.some((cidr) => inCidr(address, cidr));
}

/** Public, or inside `allow`. Whatever cannot be read as an address is refused. */
export function isAllowedAddress(ip: string, allow: Cidr[]): boolean {
  const address = readAddress(ip);
  if (!address) return false;
  const target = destination(address);
  return isPublic(target) || allow.some((cidr) => inCidr(address, cidr) || inCidr(target, cidr));
}
