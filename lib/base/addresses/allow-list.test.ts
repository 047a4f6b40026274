import { expect, test } from "vitest";
import { isAllowedAddress, parseCidrs } from "./allow-list";

test.each(["8.8.8.8", "172.32.0.1", "2606:4700::1", "::ffff:8.8.8.8", "64:ff9b::808:808", "2002:808:808::1"])(
  "%s is public",
  (ip) => {
    expect(isAllowedAddress(ip, [])).toBe(true);
  },
);

test.each([
  ...[
    "127.0.0.1",
    "0.0.0.0",
    "10.0.0.1",
    "172.31.0.1",
    "192.168.0.1",
    "169.254.0.1",
    "100.64.0.1",
    "198.18.0.1",
  ],
  ...[
    "224.0.0.1",
    "255.255.255.255",
    "::",
    "::1",
    "fe80::1%eth0",
    "fd00::1",
    "fec0::1",
    "ff02::1",
    "2001::1",
  ],
  ...[
    "::ffff:127.0.0.1",
    "::ffff:a00:1",
    "::7f00:1",
    "::8.8.8.8",
    "64:ff9b::a00:1",
    "64:ff9b:1::1",
    "2002:7f00:1::",
  ],
  ...["", "localhost", "010.0.0.1", "134744072"],
])("%j is refused", (ip) => expect(isAllowedAddress(ip, [])).toBe(false));

test.each([
  ["10.1.2.3", true],
  ["::ffff:10.1.2.3", true],
  ["64:ff9b::a01:203", true],
  ["10.2.0.1", false],
  ["127.0.0.1", true],
  ["127.0.0.2", false],
  ["fd12::1", true],
  ["::1", false],
])("with an allow list, %s is %s", (ip, expected) => {
  expect(isAllowedAddress(ip, parseCidrs(" 10.1.0.0/16, 127.0.0.1,\r\nFD00::/8,"))).toBe(expected);
});

test.each(["10.0.0.0/33", "10/8", "10.0.0.0/", "localhost", "::/129"])(
  "the bad entry %s is named",
  (entry) => {
    expect(() => parseCidrs(`::1/128,${entry}`)).toThrow(`"${entry}"`);
  },
);
