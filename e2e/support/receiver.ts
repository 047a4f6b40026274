import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import type { ServerResponse } from "node:http";
import { createServer } from "node:https";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import type { Json } from "./api";
import { until } from "./wait";

export interface Certificate {
  certFile: string;
  keyFile: string;
}

/** A self-signed certificate for this machine's loopback address. */
export async function createCertificate() {
  const folder = await mkdtemp(join(tmpdir(), "holdpoint-tls-"));
  const [certFile, keyFile] = [join(folder, "cert.pem"), join(folder, "key.pem")];
  await promisify(execFile)("openssl", [
    ..."req -x509 -nodes -days 2 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1".split(" "),
    ...["-subj", "/CN=localhost", "-addext", "subjectAltName=IP:127.0.0.1,DNS:localhost"],
    ...["-out", certFile, "-keyout", keyFile],
  ]);
  return { certFile, keyFile, remove: () => rm(folder, { recursive: true, force: true }) };
}

export interface Message {
  path: string;
  headers: Record<string, string>;
  raw: string;
  body: Json;
}

export type Receiver = Awaited<ReturnType<typeof startReceiver>>;

/** A local HTTPS endpoint that the given server trusts. It records each request and answers 200. */
export async function startReceiver({ certificate }: { certificate: Certificate }) {
  const messages: Message[] = [];
  let respond = (response: ServerResponse): unknown => response.end();
  const tls = { cert: await readFile(certificate.certFile), key: await readFile(certificate.keyFile) };
  const listener = createServer(tls, async (request, response) => {
    const raw = await text(request);
    const headers = request.headers as Record<string, string>;
    messages.push({ path: request.url ?? "", headers, raw, body: raw ? JSON.parse(raw) : null });
    respond(response);
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  const { port } = listener.address() as AddressInfo;

  return {
    url: `https://127.0.0.1:${port}/hook`,
    messages,
    /** Waits for a message about the approval. */
    messageFor: (approvalId: string, event = "firewall.approval.pending") =>
      until(`${event} for ${approvalId}`, () =>
        messages.find(({ body }) => body.event === event && body.data.approval_id === approvalId),
      ),
    respondWith(responder: typeof respond) {
      respond = responder;
    },
    async stop() {
      if (!listener.listening) return;
      listener.close().closeAllConnections();
      await once(listener, "close");
    },
    /** Listens again, on the same port. */
    async start() {
      await once(listener.listen(port, "127.0.0.1"), "listening");
    },
  };
}
