// A browser's side of RFC 8291, written from the RFC and sharing no code with the library that encrypts.
import assert from "node:assert/strict";
import { createDecipheriv, createHmac, type ECDH } from "node:crypto";

const hmac = (key: Buffer, ...parts: (Buffer | string)[]) =>
  parts.reduce((mac, part) => mac.update(part), createHmac("sha256", key)).digest();

export function decryptPush(message: Buffer, browser: ECDH, authSecret: Buffer) {
  // The header of RFC 8188: salt, record size, and a key id, which here is the sender's public key.
  const salt = message.subarray(0, 16);
  const recordSize = message.readUInt32BE(16);
  const senderKey = message.subarray(21, 21 + message[20]);
  const record = message.subarray(21 + senderKey.length);
  assert.equal(senderKey.length, 65, "The key id is an uncompressed point.");
  assert(record.length <= recordSize, "A push is one record.");

  const combined = hmac(authSecret, browser.computeSecret(senderKey));
  const material = hmac(combined, "WebPush: info\0", browser.getPublicKey(), senderKey, "\x01");
  const pseudorandom = hmac(salt, material);
  const key = hmac(pseudorandom, "Content-Encoding: aes128gcm\0\x01").subarray(0, 16);
  const nonce = hmac(pseudorandom, "Content-Encoding: nonce\0\x01").subarray(0, 12);

  const cipher = createDecipheriv("aes-128-gcm", key, nonce).setAuthTag(record.subarray(-16));
  const padded = Buffer.concat([cipher.update(record.subarray(0, -16)), cipher.final()]);
  const end = padded.findLastIndex((byte) => byte !== 0);
  assert.equal(padded[end], 2, "The last record's padding starts with 2.");
  return padded.subarray(0, end).toString();
}
