import assert from "node:assert/strict";
import { createECDH, randomBytes, randomUUID, verify } from "node:crypto";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import type { ServerResponse } from "node:http";
import { createServer } from "node:https";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { decryptPush } from "./push-decrypt";
import type { Certificate } from "./receiver";
import { until } from "./wait";

export const DEVICES = "/api/me/devices";

const bytesOf = (text: string) => Buffer.from(text, "base64url");

/** Checks the header as RFC 8292 tells a push service to, and gives the key that signed it. */
function verifyVapid(header: string, origin: string) {
  const [, head, body, signature, sender] = /^vapid t=([\w-]+)\.([\w-]+)\.([\w-]+), ?k=([\w-]+)$/.exec(
    header,
  );
  const [x, y] = [1, 33].map((at) => bytesOf(sender).toString("base64url", at, at + 32));
  const key = { key: { kty: "EC", crv: "P-256", x, y }, format: "jwk", dsaEncoding: "ieee-p1363" } as const;
  assert.equal(JSON.parse(bytesOf(head).toString()).alg, "ES256");
  assert(
    verify("sha256", Buffer.from(`${head}.${body}`), key, bytesOf(signature)),
    "The signature is wrong.",
  );
  const { aud, exp, sub } = JSON.parse(bytesOf(body).toString());
  assert.equal(aud, origin);
  assert(exp > Date.now() / 1000 && exp <= Date.now() / 1000 + 86_400, "It expires within a day.");
  assert.match(sub, /^(mailto|https):/);
  return sender;
}

export type PushService = Awaited<ReturnType<typeof startPushService>>;

/** Stands in for a push service, and for the browsers behind it. A push that breaks the RFCs gets 400. */
export async function startPushService({ certificate }: { certificate: Certificate }, host = "127.0.0.1") {
  const receivers = new Map();
  const faults: unknown[] = [];
  const tls = { cert: await readFile(certificate.certFile), key: await readFile(certificate.keyFile) };
  const listener = createServer(tls, async (request, response) => {
    try {
      receivers.get(request.url)(request.headers, await buffer(request), response);
    } catch (error) {
      faults.push(error);
      response.writeHead(400).end();
    }
  });
  await once(listener.listen(0, host), "listening");
  const origin = `https://${host}:${(listener.address() as AddressInfo).port}`;

  /** A new subscription. Given a server's public key, it takes pushes from that server alone. */
  function subscribe(serverKey?: string) {
    const [path, browser, auth] = [`/send/${randomUUID()}`, createECDH("prime256v1"), randomBytes(16)];
    const keys = { p256dh: browser.generateKeys("base64url"), auth: auth.toString("base64url") };
    const device = {
      subscription: { endpoint: origin + path, expirationTime: null, keys },
      /** Every push that came, whatever the answer. */
      pushes: [],
      respond: (response: ServerResponse): unknown => response.writeHead(201).end(),
      /** Waits for the push at that place, counting from 0. */
      push: (index: number) =>
        until(`push ${index}`, () => {
          assert.deepEqual(faults, []);
          return device.pushes[index];
        }),
    };
    receivers.set(path, (headers, body, response) => {
      const sender = verifyVapid(headers.authorization, origin);
      assert.equal(sender, serverKey ?? sender);
      assert.equal(headers["content-encoding"], "aes128gcm");
      assert.match(headers.ttl, /^\d+$/);
      assert.match(headers.topic, /^[\w-]{1,32}$/);
      assert(body.length <= 4096, "A push service need take no more than 4,096 bytes.");
      const text = decryptPush(body, browser, auth);
      device.pushes.push({ headers, text, note: JSON.parse(text) });
      device.respond(response);
    });
    return device;
  }

  return {
    subscribe,
    /** Subscribes, and makes that the device of a member's session. */
    async addDevice(session) {
      const device = subscribe((await session.get(DEVICES)).public_key);
      return Object.assign(device, { id: (await session.post(DEVICES, device.subscription)).id });
    },
    stop: () => listener.close().closeAllConnections(),
  };
}
