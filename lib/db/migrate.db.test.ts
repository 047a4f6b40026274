import { readFileSync } from "node:fs";
import { expect, inject, test } from "vitest";
import { readCatalogue } from "@/e2e/support/catalogue";
import { ownStorage } from "@/e2e/support/own-storage";
import { sql } from "@/e2e/support/storage";
import { readConfig } from "@/lib/base/runtime/read-config";
import { schemaChange } from "@/scripts/prisma.mjs";
import { openDatabase } from "./open";

test("the migrations make what prisma/models.prisma describes", async () => {
  const [migrated, described] = [await ownStorage(), await ownStorage()];
  const database = await openDatabase(readConfig({ ...migrated, HOLDPOINT_LOG_LEVEL: "silent" }));
  await database.close();
  await sql(described, schemaChange(inject("database"), null, readFileSync("prisma/models.prisma", "utf8")));

  const wanted = await readCatalogue(described);
  expect(wanted).toContainEqual(expect.stringMatching(/^Approval\.state text NOT NULL$/i));
  expect(await readCatalogue(migrated), "Run `npm run migration -- NAME`").toEqual(wanted);
});
