import { Agent } from "node:https";
import { buildConnector } from "undici";
import type { ProxyConfig } from "@/lib/base/runtime/config";
import { proxyConnector } from "./proxy-connector";

/** For a library that uses node:https. It has no address guard, so use it only for the operator's own URLs. */
export function unguardedProxyAgent(proxy: ProxyConfig): Agent {
  const connect = proxyConnector(proxy, buildConnector({}), ({ hostname }) => Promise.resolve([hostname]));
  const agent = new Agent();
  agent.createConnection = ({ host, port, servername }, callback) => {
    const target = { protocol: "https:", hostname: host ?? "", port: String(port), servername };
    connect(target, callback as buildConnector.Callback);
    return undefined;
  };
  return agent;
}
