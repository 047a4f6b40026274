import { Command } from "commander";
import { StartupError } from "@/lib/base/runtime/startup-error";
import { ApiError } from "@/lib/base/wire/error";
import { HoldpointError } from "@/lib/client/errors";
import { version } from "@/package.json";
import { addAccessCommands } from "./commands/access";
import { addAgentCommands } from "./commands/agent";
import { addAuditCommands } from "./commands/audit";
import { addPolicyCommands } from "./commands/policy";
import { addReviewCommands } from "./commands/review";
import { addServerCommands } from "./commands/server";

// Each command's code is imported when it runs, so that none pays for the others.
const program = new Command("holdpoint")
  .description("A self-hosted approval gate for AI agents' tool calls.")
  .version(version)
  .enablePositionalOptions()
  .showHelpAfterError("Add --help for usage.");

addServerCommands(program);
addAccessCommands(program);
addPolicyCommands(program);
addAgentCommands(program);
addReviewCommands(program);
addAuditCommands(program);

await program.parseAsync().catch((error: unknown) => {
  const foreseen =
    error instanceof StartupError ||
    error instanceof ApiError ||
    error instanceof HoldpointError ||
    (error instanceof Error && "syscall" in error);
  console.error("holdpoint:", foreseen ? error.message : error);
  process.exit(1);
});
