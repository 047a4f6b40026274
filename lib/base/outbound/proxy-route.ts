import { isIP } from "node:net";
import { isListedAddress } from "@/lib/base/addresses/allow-list";
import { readCidr } from "@/lib/base/addresses/cidr";
import type { HostPattern, ProxyConfig, ProxyServer } from "@/lib/base/runtime/config";

export interface Target {
  protocol: string;
  /** An IPv6 address has no brackets. */
  hostname: string;
  /** Empty for the protocol's own. */
  port: string;
}

export function portOf({ protocol, port }: Target): number {
  return Number(port) || (protocol === "https:" ? 443 : 80);
}

function matches({ host, port }: HostPattern, target: Target): boolean {
  if (port !== null && port !== portOf(target)) return false;
  if (host === "*") return true;
  const range = readCidr(host);
  if (range) return isListedAddress(target.hostname, [range]);
  return `.${target.hostname.replace(/\.$/, "")}`.endsWith(`.${host}`);
}

/** Null if the target is reached directly. */
export function proxyFor(proxy: ProxyConfig, target: Target): ProxyServer | null {
  if (proxy.direct.some((pattern) => matches(pattern, target))) return null;
  return target.protocol === "https:" ? proxy.https : proxy.http;
}

/** Never over plain http://, where no certificate would show that the proxy reached the host that was named. */
export function isResolvedByProxy(proxy: ProxyConfig, target: Target): boolean {
  if (target.protocol !== "https:" || isIP(target.hostname)) return false;
  return proxy.resolves.some((pattern) => matches(pattern, target));
}
