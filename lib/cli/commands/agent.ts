import type { Command } from "commander";
import { AGENT_NOTE } from "./help";

export function addAgentCommands(program: Command): void {
  // Listed for --help. main.ts runs it without loading this parser.
  program.command("hook").description("gate Claude Code's tools: holdpoint hook claude-code --print-config");

  program
    .command("run")
    .description("run a command once the gate allows it")
    .requiredOption("--tool <name>", "the tool name that rules match")
    .option("--reason <text>", "a justification for the reviewer")
    .option("--run-id <id>", "the run that this step belongs to")
    .option("--deadline <seconds>", "how long to wait for a reviewer", "86400")
    .argument("<command...>", "the command and its arguments, after --")
    .passThroughOptions()
    .addHelpText(
      "after",
      `${AGENT_NOTE}\nExits as the command does, or with 77 (refused), 75 (not decided in time) or 69 (could not ask).`,
    )
    .action(async (command, options) => (await import("../run")).run(command, options));
}
