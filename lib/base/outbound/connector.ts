import { lookup as resolve } from "node:dns";
import dns from "node:dns/promises";
import { isIP, type LookupFunction } from "node:net";
import { buildConnector } from "undici";
import { isAllowedAddress, isListedAddress, type Cidr } from "@/lib/base/addresses/allow-list";
import type { ProxyConfig } from "@/lib/base/runtime/config";
import { describeFailure } from "./describe-failure";
import { proxyConnector, type HostsOf } from "./proxy-connector";
import { isResolvedByProxy } from "./proxy-route";

const CONNECT_TIMEOUT_MS = 10 * 60_000;

/** Gives the reason for refusing an address, or null. */
type Guard = (ip: string) => string | null;

/** The socket connects to the very addresses judged here, so a name cannot be re-pointed in between. */
function guardedLookup(guard: Guard): LookupFunction {
  return (hostname, options, callback) => {
    resolve(hostname, { ...options, all: true }, (error, found) => {
      if (error) return callback(error, []);
      const permitted = found.filter(({ address }) => guard(address) === null);
      const [first] = permitted;
      if (!first) return callback(new Error(guard(found[0]?.address ?? hostname) ?? undefined), []);
      return options.all ? callback(null, permitted) : callback(null, first.address, first.family);
    });
  };
}

function directConnector(guard: Guard): buildConnector.connector {
  const connect = buildConnector({ lookup: guardedLookup(guard), timeout: CONNECT_TIMEOUT_MS });
  return (options, callback) => {
    // Node looks up nothing for an IP literal.
    const refusal = isIP(options.hostname) ? guard(options.hostname) : null;
    if (refusal === null) connect(options, callback);
    else queueMicrotask(() => callback(new Error(refusal), null));
  };
}

/** The proxy is given the very addresses judged here. Given the name, it could find others. */
function guardedHosts(guard: Guard, proxy: ProxyConfig): HostsOf {
  return async (target) => {
    const { hostname, protocol } = target;
    if (isResolvedByProxy(proxy, target)) return [hostname];
    const found = await dns.lookup(hostname, { all: true }).catch((error: unknown) => {
      if (protocol !== "https:") throw error;
      const advice = "if only the proxy can look it up, add it to HOLDPOINT_PROXY_RESOLVES";
      throw new Error(`${describeFailure(error)}; ${advice}`);
    });
    // This machine's order says nothing of the proxy's network, which is likelier to have IPv4.
    const addresses = found.toSorted((a, b) => a.family - b.family).map(({ address }) => address);
    const permitted = addresses.filter((address) => guard(address) === null);
    if (permitted.length === 0) throw new Error(guard(addresses[0] ?? hostname) ?? undefined);
    return permitted;
  };
}

export function guardFor(protocol: string, allow: Cidr[]): Guard {
  if (protocol === "https:") {
    return (ip) =>
      isAllowedAddress(ip, allow)
        ? null
        : `${ip} is not a public address; to reach it, add it to HOLDPOINT_OUTBOUND_ALLOW`;
  }
  return (ip) =>
    isListedAddress(ip, allow)
      ? null
      : `${ip} is not in HOLDPOINT_OUTBOUND_ALLOW, which plain http:// requires`;
}

export function createConnector(allow: Cidr[], proxy: ProxyConfig): buildConnector.connector {
  const guardedConnector = (guard: Guard): buildConnector.connector =>
    proxyConnector(proxy, directConnector(guard), guardedHosts(guard, proxy));
  const secure = guardedConnector(guardFor("https:", allow));
  const plain = guardedConnector(guardFor("http:", allow));
  return (options, callback) => (options.protocol === "https:" ? secure : plain)(options, callback);
}
