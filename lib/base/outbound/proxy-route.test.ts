import { expect, test } from "vitest";
import { proxyConfig } from "@/lib/base/runtime/proxy-config";
import { isResolvedByProxy, proxyFor } from "./proxy-route";

const PROXIES = { HTTPS_PROXY: "secure", HTTP_PROXY: "plain" };

function target(url: string) {
  const { protocol, hostname, port } = new URL(url);
  return { protocol, hostname: hostname.replace(/[[\]]/g, ""), port };
}

test.each([
  ["", "https://a.test", "http://secure"],
  ["", "http://a.test", "http://plain"],
  ["", "http://localhost:11434", undefined],
  ["b.test", "https://127.0.0.2", undefined],
  ["", "https://[::1]", undefined],
  ["<-loopback>", "https://127.0.0.1", "http://secure"],
  ["*", "https://a.test", undefined],
  [" b.test ,A.Test,", "https://a.test.", undefined],
  ["a.test", "https://x.a.test", undefined],
  [".a.test", "https://a.test", undefined],
  ["*.a.test", "https://x.a.test", undefined],
  ["a.test", "https://xa.test", "http://secure"],
  ["bücher.test", "https://bücher.test", undefined],
  ["a.test:443", "https://a.test", undefined],
  ["a.test:443", "https://a.test:8443", "http://secure"],
  ["10.0.0.0/8", "https://10.1.2.3", undefined],
  ["10.0.0.0/8", "https://192.168.0.1", "http://secure"],
  ["10.1.2.3:80", "http://10.1.2.3", undefined],
  ["10.1.2.3", "https://10.1.2.3.a.test", "http://secure"],
  ["fd00::/8", "https://[fd00::1]", undefined],
  ["[fd00::1]:443", "https://[fd00::1]", undefined],
])("with NO_PROXY=%s, %s goes through %s", (NO_PROXY, url, origin) => {
  expect(proxyFor(proxyConfig({ ...PROXIES, NO_PROXY }), target(url))?.origin).toBe(origin);
});

test.each([
  ["", "https://a.test", false],
  ["A.test", "https://x.a.test", true],
  ["a.test", "https://xa.test", false],
  ["*", "https://a.test", true],
  ["*", "http://a.test", false],
  ["*", "https://10.1.2.3", false],
  ["*", "https://[fd00::1]", false],
])("with HOLDPOINT_PROXY_RESOLVES=%s, the proxy looks up %s: %s", (HOLDPOINT_PROXY_RESOLVES, url, does) => {
  expect(isResolvedByProxy(proxyConfig({ ...PROXIES, HOLDPOINT_PROXY_RESOLVES }), target(url))).toBe(does);
});
