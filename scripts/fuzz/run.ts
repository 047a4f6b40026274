// Tries the properties in rounds, each with the next seed, until the time is up or one fails.
import { Command } from "commander";
import { PROPERTIES } from "./properties";

const { minutes, seed } = new Command("npm run fuzz --")
  .option("--minutes <number>", "how long to run", Number, 1)
  .option("--seed <number>", "the first round's seed", Number, 1)
  .parse()
  .opts<{ minutes: number; seed: number }>();
if (!(minutes >= 0) || !Number.isInteger(seed))
  throw new Error("--minutes takes a number, and --seed a whole one");

const end = Date.now() + minutes * 60_000;
let rounds = 0;
do {
  const roundSeed = seed + rounds++;
  for (const { name, quickRuns, check } of PROPERTIES) {
    await check(roundSeed, quickRuns).catch((error: unknown) => {
      console.error(error);
      console.error(`Failed on ${name}. To repeat it: npm run fuzz -- --minutes 0 --seed ${roundSeed}`);
      process.exit(1);
    });
  }
} while (Date.now() < end);

console.table(
  Object.fromEntries(PROPERTIES.map(({ name, quickRuns }) => [name, { inputs: rounds * quickRuns }])),
);
console.log(`No failure with the seeds ${seed} to ${seed + rounds - 1}.`);
