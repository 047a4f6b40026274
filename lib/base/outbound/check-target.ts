import dns from "node:dns/promises";
import type { Cidr } from "@/lib/base/addresses/allow-list";
import type { ProxyConfig } from "@/lib/base/runtime/config";
import { guardFor } from "./connector";
import { describeFailure } from "./describe-failure";
import { isResolvedByProxy, proxyFor } from "./proxy-route";

/** Why a request to this address would be refused now, or null. It connects to nothing, and each request is judged again. */
export async function whyRefused(url: URL, allow: Cidr[], proxy: ProxyConfig): Promise<string | null> {
  const target = { protocol: url.protocol, port: url.port, hostname: url.hostname.replace(/^\[|\]$/g, "") };
  if (proxyFor(proxy, target) && isResolvedByProxy(proxy, target)) return null;
  try {
    const guard = guardFor(url.protocol, allow);
    const reasons = (await dns.lookup(target.hostname, { all: true })).map(({ address }) => guard(address));
    return reasons.includes(null) ? null : (reasons[0] ?? "the host name was not found");
  } catch (error) {
    return describeFailure(error);
  }
}
