import { expect, test } from "vitest";
import { proxyConfig } from "./proxy-config";

const HTTPS_PROXY = "http://proxy.test:3128";

test.each([
  [{ HTTPS_PROXY: " HTTP://Proxy.test:3128/ " }, HTTPS_PROXY, null],
  [{ https_proxy: "proxy.test:3128" }, HTTPS_PROXY, null],
  [{ https_proxy: HTTPS_PROXY, HTTPS_PROXY: "http://other.test" }, HTTPS_PROXY, null],
  [{ https_proxy: "", HTTPS_PROXY }, HTTPS_PROXY, null],
  [{ HTTPS_PROXY: "https://[fd00::1]:8443" }, "https://[fd00::1]:8443", null],
  [{ HTTPS_PROXY: "corp%5Ckim:p%2Fw@d@proxy.test:3128" }, HTTPS_PROXY, `Basic ${btoa("corp\\kim:p/w@d")}`],
])("%j names the proxy", (env, origin, authorization) => {
  expect(proxyConfig(env)).toMatchObject({ https: { origin, authorization }, http: null });
});

test.each([
  [{ HTTPS_PROXY: "socks5://kim:hunter2@proxy.test" }, "HTTPS_PROXY must be an http://"],
  [{ http_proxy: "http://kim:hunter2@proxy.test:port" }, "http_proxy must be"],
  [{ HTTP_PROXY: "http://kim:1/hunter2@proxy.test" }, "percent-encoded"],
  [{ HTTP_PROXY: "http://kim:#hunter2@proxy.test" }, "percent-encoded"],
  [{ HTTP_PROXY: "http://kim:hunter2%@proxy.test" }, "percent-encoded"],
  [{ HTTPS_PROXY, NO_PROXY: "a.test, http://kim:hunter2@b.test" }, "Entry 2 of NO_PROXY"],
  [{ HTTPS_PROXY, no_proxy: "10.*" }, "Entry 1 of no_proxy"],
  [{ HTTPS_PROXY, no_proxy: "10.0.0.0/33" }, "Entry 1 of no_proxy"],
  [{ HTTPS_PROXY, no_proxy: "a.test:99999" }, "Entry 1 of no_proxy"],
  [{ HTTPS_PROXY, HOLDPOINT_PROXY_RESOLVES: "10.0.0.0/8" }, "must be a host name"],
  [{ HOLDPOINT_PROXY_RESOLVES: "slack.com" }, "needs HTTPS_PROXY"],
])("%j stops the start, and shows no password", (env, message) => {
  expect(() => proxyConfig(env)).toThrow(message);
  expect(() => proxyConfig(env)).toThrow(/^(?!.*hunter2).*\.$/);
});

test("NO_PROXY is not read without a proxy", () => {
  expect(proxyConfig({ NO_PROXY: "10.*" }).direct).toEqual([]);
});

test("the settings are plain data", () => {
  const config = proxyConfig({ HTTPS_PROXY, NO_PROXY: "10.0.0.0/8", HOLDPOINT_PROXY_RESOLVES: "*" });
  expect(structuredClone(config)).toStrictEqual(config);
});
