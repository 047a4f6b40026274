import { isIPv6, type Socket } from "node:net";
import { buildConnector, Client } from "undici";
import type { ProxyServer } from "@/lib/base/runtime/config";
import { describeFailure } from "./describe-failure";

const TIMEOUT_MS = 10_000;

const connect = buildConnector({ timeout: TIMEOUT_MS });

/** Asks the proxy for a connection to a host, with CONNECT. */
export async function openTunnel(proxy: ProxyServer, host: string, port: number): Promise<Socket> {
  const authority = `${isIPv6(host) ? `[${host}]` : host}:${port}`;
  const client = new Client(proxy.origin, {
    // undici would expect an https:// proxy's certificate to be for the Host header's name.
    connect: (options, callback) => connect({ ...options, servername: undefined }, callback),
    headersTimeout: TIMEOUT_MS,
  });
  const headers = { host: authority, "proxy-authorization": proxy.authorization ?? undefined };
  const { statusCode, socket } = await client
    .connect({ path: authority, headers })
    .catch((error: unknown) => {
      // Without the code: undici connects again for ever after a connector's UND_ERR_SOCKET.
      throw new Error(`the proxy could not be used: ${describeFailure(error)}`);
    })
    .finally(() => client.destroy());
  if (statusCode >= 200 && statusCode < 300) return socket as Socket;
  socket.on("error", () => {}).destroy();
  throw new Error(
    statusCode === 407 || statusCode === 401
      ? `the proxy needs the right user name and password (${statusCode})`
      : `the proxy answered ${statusCode} when asked for ${authority}`,
  );
}
