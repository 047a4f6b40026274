import { expect, test } from "vitest";
import { database } from "../support/fixtures";
import { postgresBinaries } from "../support/postgres";
import { buildWithRacyClaim } from "./broken-builds";
import { runFaults } from "./harness";

const canRun = database === "sqlite" || Boolean(postgresBinaries());

test.runIf(canRun)("kills and crashes break no promise", { timeout: 480_000 }, async () => {
  expect((await runFaults({ database, seed: 1, kills: 3 })).violations).toEqual([]);
});

test.runIf(database === "sqlite")("a claim that is not atomic is caught", { timeout: 480_000 }, async () => {
  const { violations } = await runFaults({ database, seed: 1, kills: 1, cli: await buildWithRacyClaim() });
  expect(violations).toContainEqual(expect.stringMatching(/^claimed twice/));
});
