import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { Api } from "../../support/api";
import { CLI, ROOT } from "../../support/cli";
import { sharedServer } from "../../support/fixtures";
import { RELEASES, storedFile, storedJson } from "../stored";
import { declarationBreaks } from "./declarations";
import { helpBreaks, readHelp } from "./help";
import { hashMigrations } from "./migrations";
import { openApiBreaks } from "./openapi";

describe.for(RELEASES)("since %s", (release) => {
  test("the SDK has lost no export", async () => {
    const released = await import(storedFile(release, "client.js"));
    const today = await import(join(ROOT, "dist/client.js"));
    expect(Object.keys(released).filter((name) => !(name in today))).toEqual([]);
  });

  test("a program typed against the SDK still compiles", () => {
    const released = readFileSync(storedFile(release, "client.d.ts"), "utf8");
    expect(declarationBreaks(released, readFileSync(join(ROOT, "dist/client.d.ts"), "utf8"))).toEqual([]);
  });

  test("the API takes every request that it took, with the same defaults, and gives every reply that it described", async () => {
    const today = await new Api(sharedServer.url).get("/api/openapi.json");
    expect(openApiBreaks(storedJson(release, "openapi.json"), today)).toEqual([]);
  });

  test("every command keeps its flags, arguments and defaults", async () => {
    expect(helpBreaks(storedJson(release, "help.json"), await readHelp(CLI))).toEqual([]);
  });

  test("no migration has been edited or removed", () => {
    expect(hashMigrations(ROOT)).toMatchObject(storedJson(release, "migrations.json"));
  });
});
