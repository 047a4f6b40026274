import type { Socket } from "node:net";
import { promisify } from "node:util";
import { buildConnector } from "undici";
import type { ProxyConfig, ProxyServer } from "@/lib/base/runtime/config";
import { portOf, proxyFor, type Target } from "./proxy-route";
import { openTunnel } from "./tunnel";

/** Gives the addresses, or the name, that the proxy may be asked for. Throws if there are none. */
export type HostsOf = (target: Target) => Promise<string[]>;

async function firstTunnel(server: ProxyServer, hosts: string[], port: number): Promise<Socket> {
  const failures: unknown[] = [];
  for (const host of hosts) {
    try {
      return await openTunnel(server, host, port);
    } catch (error) {
      failures.push(error);
    }
  }
  throw failures[0];
}

/** Connects through the target's proxy, or with `direct` if it has none. A proxy that fails is never gone around. */
export function proxyConnector(
  proxy: ProxyConfig,
  direct: buildConnector.connector,
  hostsOf: HostsOf,
): buildConnector.connector {
  const connectDirectly = promisify<buildConnector.Options, Socket | null>(direct);
  const startTls = promisify<buildConnector.Options, Socket | null>(buildConnector({}));

  async function open(server: ProxyServer, options: buildConnector.Options): Promise<Socket | null> {
    const hosts = await hostsOf(options);
    if (hosts.some((hostname) => !proxyFor(proxy, { ...options, hostname }))) return connectDirectly(options);
    const socket = await firstTunnel(server, hosts, portOf(options));
    // The certificate is checked against the URL's own name, whichever address the tunnel leads to.
    return options.protocol === "https:" ? startTls({ ...options, httpSocket: socket }) : socket;
  }

  return (options, callback) => {
    const server = proxyFor(proxy, options);
    if (!server) return direct(options, callback);
    open(server, options).then(
      (socket) => callback(null, socket as Socket),
      (error: Error) => callback(error, null),
    );
  };
}
