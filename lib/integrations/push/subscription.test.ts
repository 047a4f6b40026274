import { createECDH } from "node:crypto";
import { expect, test } from "vitest";
import { decryptPush } from "@/e2e/support/push-decrypt";
import { deviceName } from "./device-name";
import { subscriptionSchema } from "./subscription";

// The receiver's keys and the message of RFC 8291, section 5.
const PRIVATE_KEY = "q1dXpw3UpT5VOmu_cf_v6ih07Aems3njxI-JWgLcM94";
const p256dh = "BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4";
const auth = "BTBZMqHH6r4Tts7J_aSIgg";
const MESSAGE =
  "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS6TlzAC8wEqKK6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_Qulcy4a-fN";

const bytes = (text: string) => Buffer.from(text, "base64url");
const browser = createECDH("prime256v1");
browser.setPrivateKey(bytes(PRIVATE_KEY));
const endpoint = "https://push.example.net/push/1";

test("the tests' own decryption reads the RFC's example, and only with its secret", () => {
  expect(decryptPush(bytes(MESSAGE), browser, bytes(auth))).toBe("When I grow up, I want to be a watermelon");
  expect(() => decryptPush(bytes(MESSAGE), browser, Buffer.alloc(16))).toThrow();
});

test("keys in padded base64 are the same subscription", () => {
  const keys = { p256dh: bytes(p256dh).toString("base64"), auth: bytes(auth).toString("base64") };
  expect(subscriptionSchema.parse({ endpoint, expirationTime: null, keys })).toEqual({
    endpoint,
    keys: { p256dh, auth },
  });
});

test.each([
  [{ endpoint: "http://push.example.net/1" }, "starts with https://"],
  [{ endpoint: "https://me:secret@push.example.net/1" }, "user name or password"],
  [{ keys: { auth, p256dh: "" } }, "P-256 public key"],
  [{ keys: { auth, p256dh: p256dh.replace("Vxsr", "AAAA") } }, "P-256 public key"],
  [{ keys: { auth, p256dh: browser.getPublicKey("base64url", "compressed") } }, "P-256 public key"],
  [{ keys: { p256dh, auth: "AAAA" } }, "16 bytes"],
])("%j is refused", (change, problem) => {
  const { error } = subscriptionSchema.safeParse({ endpoint, keys: { p256dh, auth }, ...change });
  expect(error?.issues[0].message).toContain(problem);
});

test.each([
  ["(Linux; Android 10; K) AppleWebKit/537.36 Chrome/140.0.0.0 Mobile Safari/537.36", "Chrome on Android"],
  ["(iPhone; CPU iPhone OS 18_5 like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148", "Safari on iPhone"],
  ["(Windows NT 10.0) AppleWebKit/537.36 Chrome/140.0.0.0 Safari/537.36 Edg/140.0.0.0", "Edge on Windows"],
  ["(Macintosh; Intel Mac OS X 10.15; rv:140.0) Gecko/20100101 Firefox/140.0", "Firefox on Mac"],
  ["<script>", "A browser"],
])("%s is called %s", (userAgent, name) => expect(deviceName(userAgent)).toBe(name));
