import { Command, Option } from "commander";
import { buildWithIgnoredEdits, buildWithRacyClaim } from "./broken-builds";
import { runFaults, type Plan } from "./harness";

const plan = new Command("npm run faults --")
  .addOption(new Option("--database <name>").choices(["sqlite", "postgresql"]).default("sqlite"))
  .option("--kills <count>", "how many times to kill a server", Number, 100)
  .option("--seed <number>", "fixes the actors' choices and the schedule", Number, 1)
  .option("--racy-claim", "run a build whose claim is not atomic, to see it caught")
  .addOption(
    new Option("--ignored-edits", "run a build that lets an edited call's original through").conflicts(
      "racyClaim",
    ),
  )
  .parse()
  .opts<Plan & { racyClaim?: true; ignoredEdits?: true }>();

const buildBroken = plan.racyClaim ? buildWithRacyClaim : plan.ignoredEdits && buildWithIgnoredEdits;
const { violations, ...counts } = await runFaults({
  ...plan,
  cli: await buildBroken?.(),
});
console.table({ ...counts, violations: violations.length });
for (const violation of violations.slice(0, 20)) console.log(violation);
process.exitCode = violations.length > 0 ? 1 : 0;
