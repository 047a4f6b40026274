import { createHmac } from "node:crypto";
import { readFileSync } from "node:fs";
import { Webhook } from "standardwebhooks";
import { describe, expect, test } from "vitest";
import { hasPublicData, publicData } from "@/e2e/support/public-data";
import { safeEqual, verifyCallback, verifySlack, webhookHeaders } from "./signatures";

const hmac = (key, text, encoding) => createHmac("sha256", key).update(text).digest(encoding);

describe.skipIf(!hasPublicData)("public vectors", () => {
  const vectors = (name) => JSON.parse(readFileSync(publicData(`signatures/${name}.json`), "utf8")).vectors;

  test("Slack's signature holds for its own bytes and secret, for five minutes", () => {
    const [{ secret, timestamp, body, signature }] = vectors("slack");
    const headers = new Headers({ "X-Slack-Request-Timestamp": timestamp, "X-Slack-Signature": signature });
    const holds = (age, key = secret, text = body) =>
      verifySlack(key, headers, Buffer.from(text), new Date((Number(timestamp) + age) * 1000));
    expect([-301, -300, 0, 300, 301].map((age) => holds(age))).toEqual([false, true, true, true, false]);
    expect([holds(0, `${secret}0`), holds(0, secret, `${body}&`)]).toEqual([false, false]);
  });

  test("a callback's signature holds for its own id and bytes only", () => {
    expect.assertions(3 * 5);
    for (const {
      secret,
      approval_id: id,
      body,
      body_base64,
      outgoing_signature,
      callback_signature,
    } of vectors("orca")) {
      const bytes = Buffer.from(body_base64, "base64");
      expect(webhookHeaders(secret, "m", body, new Date())["X-Orca-Signature"]).toBe(outgoing_signature);
      expect(verifyCallback(secret, id, bytes, callback_signature)).toBe(true);
      expect(verifyCallback(secret, "f".repeat(24), bytes, callback_signature)).toBe(false);
      expect(verifyCallback(secret, id, Buffer.from(`${body} `), callback_signature)).toBe(false);
      expect(verifyCallback(secret, id, bytes, outgoing_signature)).toBe(false);
    }
  });

  test("a whsec_ secret gives the signatures of Standard Webhooks' vectors", () => {
    expect.assertions(2);
    for (const { secret, id, timestamp, body, signature } of vectors("standard-webhooks")) {
      const headers = webhookHeaders(secret, id, body, new Date(timestamp * 1000));
      expect(headers["webhook-signature"].split(" ")).toContain(signature);
    }
  });
});

test.each(["a plain secret 123", "whsec_looks-encoded", "geheim-schlüssel-🐋"])(
  "%s keys the Standard Webhooks headers as UTF-8",
  (secret) => {
    const headers = webhookHeaders(secret, "msg_1", '{"a":"é"}', new Date());
    expect(headers["webhook-signature"]).toBe(
      `v1,${hmac(secret, `msg_1.${headers["webhook-timestamp"]}.{"a":"é"}`, "base64")}`,
    );
    expect(new Webhook(Buffer.from(secret).toString("base64")).verify('{"a":"é"}', headers)).toEqual({
      a: "é",
    });
  },
);

test.each([24, 32, 64])("a whsec_ secret of %i bytes verifies as it is, and as its UTF-8 bytes", (size) => {
  const secret = `whsec_${Buffer.alloc(size, "fbff01", "hex").toString("base64")}`;
  const headers = webhookHeaders(secret, "msg_1", "{}", new Date());
  for (const given of [secret, Buffer.from(secret).toString("base64")])
    expect(new Webhook(given).verify("{}", headers)).toEqual({});
  expect(headers["webhook-signature"].split(" ")[0]).toBe(
    `v1,${hmac(secret, `msg_1.${headers["webhook-timestamp"]}.{}`, "base64")}`,
  );
});

test("a callback needs a whole signature, in either case, and a secret", () => {
  const verify = (secret, header) => verifyCallback(secret, "id", Buffer.from("{}"), header);
  const hex = hmac("secret", "id\n{}", "hex");
  expect(verify("secret", `sha256=${hex.toUpperCase()}`)).toBe(true);
  for (const header of [null, "", hex, `sha256=${hex.slice(2)}`, `sha256=${hex}zz`])
    expect(verify("secret", header)).toBe(false);
  expect(verify("", `sha256=${hmac("", "id\n{}", "hex")}`)).toBe(false);
});

test("safeEqual compares texts of any length", () => {
  expect([safeEqual("a", "a"), safeEqual("a", "ab"), safeEqual("\ud800", "\ud801")]).toEqual([
    true,
    false,
    false,
  ]);
});
