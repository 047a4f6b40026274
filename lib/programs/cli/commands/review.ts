import type { Command } from "commander";
import { CLIENT_NOTE } from "./help";

export function addReviewCommands(program: Command): void {
  const approvals = program.command("approvals").description("review held calls in a terminal");
  approvals
    .command("list")
    .description("list pending approvals, oldest first")
    .option("--state <state>", "pending, approved, rejected, expired or all", "pending")
    .option("--limit <count>", "how many to list, up to 200", "50")
    .option("--json", "print JSON")
    .addHelpText("after", CLIENT_NOTE)
    .action(async (options) => (await import("../approvals")).list(options));

  for (const [verb, decision] of [
    ["approve", "approved"],
    ["reject", "rejected"],
  ] as const) {
    const command = approvals
      .command(verb)
      .description(`${verb} a held call; exits with 1 if it had already ended otherwise`)
      .argument("<id>", "the approval's id or link")
      .option("--reason <text>", "why")
      .option("--json", "print JSON")
      .addHelpText("after", CLIENT_NOTE)
      .action(async (id, options) => (await import("../approvals")).decide(id, decision, options));
    if (decision === "approved")
      command.option(
        "--edit <path=value>",
        "change an argument, as in '$.amount=50'; repeat it for each",
        (edit: string, earlier: string[] = []) => [...earlier, edit],
      );
  }
}
