import { expect, test } from "vitest";
import { validate } from "@/lib/base/wire/validate";
import { settingsSchema } from "./update";

test.each([
  ["approval_webhook_url", "http://127.0.0.1/hook"],
  ["approval_webhook_url", "https://user:password@127.0.0.1/hook"],
  ["approval_webhook_url", "not a URL"],
  ["approval_webhook_secret", "too short"],
  ["approval_webhook_events", ["firewall.approval.unknown"]],
  ["approval_timeout_seconds", 0],
  ["approval_use_seconds", 30 * 86_400 + 1],
  ["rejection_cooldown_seconds", -1],
  ["approval_timeout", 5],
])("refuses %s of %j by name", (field, value) => {
  expect(() => validate(settingsSchema, { [field]: value })).toThrow(
    expect.objectContaining({ status: 400, message: expect.stringContaining(field) }),
  );
});
