import type { Command } from "commander";

export function addAuditCommands(program: Command): void {
  program
    .command("audit")
    .description("check the audit log")
    .command("verify")
    .description("check an export's chain and signatures, with no server; exits with 1 if it fails")
    .argument("<file>", "an export in JSONL or CSV")
    .requiredOption("--public-key <key>", "the key on the Audit page, or a file that holds it")
    .option("--json", "print JSON")
    .action(async (file, options) => (await import("../audit/command")).verifyAudit(file, options));
}
