import { expect, test } from "vitest";
import { Budget } from "../budget";
import { hostMatch } from "./host-match";

function compile(value) {
  const test = hostMatch.compile(hostMatch.normalise(value), false);
  return (url) => test(url, new Budget(url));
}

test.each([
  ["example.com", "https://EXAMPLE.com.:8443/a", true],
  ["example.com", "https://example.com@other.test/", false],
  ["example.com", "https://other.test\\@example.com/", false],
  ["example.com", "https://other.test/#example.com", false],
  ["example.com", "https://example.com.other.test/", false],
  ["example.com", "https://ex%61mple。com/", true],
  ["example.com", "https://exam\tple.com/", true],
  ["example.com", "https://ex\u0430mple.com/", false],
  ["example.com", "postgres://user@EXAMPLE.com/db", true],
  ["*.example.com", "https://a.b.example.com", true],
  ["*.example.com", "https://example.com", true],
  ["*.example.com", "https://badexample.com", false],
  [["other.test", " HTTPS://Example.com./ "], "http://example.com", true],
  ["*.bücher.test", "https://a.xn--bcher-kva.test", true],
  ["192.0.2.1", "http://0xc0000201/", true],
  ["192.0.2.*", "http://[::ffff:192.0.2.1]/", true],
  ["2001:DB8:0::1", "http://[2001:db8::1]/", true],
  ["example.com", "example.com/a", null],
  ["example.com", "example.com:80", null],
  ["example.com", "file:///example.com", null],
  ["example.com", ["https://example.com"], null],
])("%j on %j is %j", (value, url, truth) => expect(compile(value)(url)).toBe(truth));

test("a long URL is judged only where its host has ended", () => {
  const padding = "0".repeat(2 ** 20);
  expect(compile("example.com")(`https://example.com/${padding}`)).toBe(true);
  expect(compile("example.com")(`https://example.com:${padding}@other.test/`)).toBe(null);
});

test.each(["", "example.com:80", "example.com/api", "a.test, b.test", 7])(
  "refuses the operand %j",
  (value) => {
    expect(() => compile(value)).toThrow("host");
  },
);
