import { expect, test } from "vitest";
import { parseCidrs } from "@/lib/base/addresses/allow-list";
import { proxyConfig } from "@/lib/base/runtime/proxy-config";
import { whyRefused } from "./check-target";

// None of these is looked up or connected to.
test.each([
  ["https://93.184.215.14/", "", null],
  ["https://10.0.0.1/", "", "not a public address"],
  ["https://0x0a.1/", "", "10.0.0.1 is not a public address"],
  ["https://[fd00::1]/", "", "not a public address"],
  ["https://10.0.0.1/", "10.0.0.0/8", null],
  ["http://93.184.215.14/", "", "which plain http:// requires"],
])("%s, with %j allowed", async (url, allow, reason) => {
  expect(await whyRefused(new URL(url), parseCidrs(allow), proxyConfig({}))).toEqual(
    reason && expect.stringContaining(reason),
  );
});

test("a name that only the proxy can look up is left to it", async () => {
  const proxy = proxyConfig({
    HTTPS_PROXY: "http://proxy.invalid:3128",
    HOLDPOINT_PROXY_RESOLVES: "push.invalid",
  });
  expect(await whyRefused(new URL("https://push.invalid/1"), [], proxy)).toBeNull();
});
