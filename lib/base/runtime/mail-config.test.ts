import { expect, test } from "vitest";
import { mailConfig } from "./mail-config";

const read = (url?: string, from = "holdpoint@example.com") =>
  mailConfig({ HOLDPOINT_SMTP_URL: url, HOLDPOINT_MAIL_FROM: from });

test.each([
  ["smtp://mail.example.com", { host: "mail.example.com", port: 587, tls: "optional", auth: null }],
  [' "SMTPS://mail.example.com/" ', { port: 465, tls: "implicit" }],
  ["smtp://[::1]:25?starttls=off", { host: "::1", port: 25, tls: "off" }],
  ["smtp://u:p@mail.example.com", { tls: "required", auth: { user: "u", pass: "p" } }],
  ["smtp://u:p@localhost:1025", { tls: "optional" }],
  ["smtp://u:p@relay?starttls=optional", { tls: "optional" }],
  ["smtp://me%40example.com:a%2Fb%25@relay", { auth: { user: "me@example.com", pass: "a/b%" } }],
  [
    "smtp://me@example.com:p@s:/?#% x@relay:2525",
    { host: "relay", port: 2525, auth: { user: "me@example.com", pass: "p@s:/?#% x" } },
  ],
])("reads %s", (url, expected) => {
  expect(read(url)).toMatchObject(expected);
});

test.each([
  ["a@example.com", "Holdpoint"],
  ["'Acme Approvals < a@example.com >'", "Acme Approvals"],
  ['"Acme, Inc." <a@example.com>', "Acme, Inc."],
])("reads the sender %s", (from, name) => {
  expect(read("smtp://relay", from).from).toEqual({ name, address: "a@example.com" });
});

test.each([
  ["mail.example.com:587", undefined, "must look like smtp://"],
  ["https://u:hunter2@relay", undefined, "must look like smtp://"],
  ["smtp://u:hunter2", undefined, "must look like smtp://"],
  ["smtp://hunter2@relay", undefined, "both a user and a password"],
  ["smtp://u:hunter2@relay:70000", undefined, "from 1 to 65535"],
  ["smtp://u:hunter2@relay:465", undefined, "write smtps://"],
  ["smtp://u:hunter2@relay?debug=true", undefined, "the only option"],
  ["smtps://u:hunter2@relay?starttls=off", undefined, "no starttls option"],
  ["smtp://u:hunter2@relay", "", "HOLDPOINT_MAIL_FROM is required"],
  ["smtp://u:hunter2@relay", "a@example.com, b@example.com", "must be one address"],
  [undefined, undefined, "HOLDPOINT_SMTP_URL is required"],
])("refuses %s from %s, without the password", (url, from, words) => {
  expect(() => read(url, from)).toThrow(words);
  expect(() => read(url, from)).not.toThrow("hunter2");
});
