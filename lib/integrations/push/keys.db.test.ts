import { expect, test } from "vitest";
import { openTestDatabase } from "@/e2e/support/open-database";
import { db } from "@/lib/db/client";
import { vapidKeys } from "./keys";

openTestDatabase();

const stored = async () => (await db().instance.findFirstOrThrow()).pushKeysSealed;

test("callers that race at first use all get the one key pair, which is stored sealed", async () => {
  expect(await stored()).toBeNull();
  const raced = await Promise.all(Array.from({ length: 8 }, vapidKeys));
  const keys = await vapidKeys();
  expect(raced).toEqual(Array(8).fill(keys));
  expect(Buffer.from(await stored(), "base64").toString("latin1")).not.toContain(keys.privateKey);
});
