import type { Command } from "commander";
import { CLIENT_NOTE, JSON_ALWAYS } from "./help";

export function addPolicyCommands(program: Command): void {
  const policy = program.command("policy").description("keep policies in YAML or JSON files");
  policy
    .command("export")
    .description("print a policy as a file")
    .argument("[name]", "the policy's name (default: the workspace's default policy)")
    .option("--json", "print JSON instead of YAML")
    .addHelpText("after", CLIENT_NOTE)
    .action(async (name, options) => (await import("../policy-export")).exportPolicy(name, options));
  policy
    .command("apply")
    .description("make the policy of that name match the file, all or nothing")
    .argument("<file>", "a policy in YAML or JSON")
    .option("--dry-run", "show the changes and save nothing")
    .option("--json", "print JSON")
    .addHelpText("after", CLIENT_NOTE)
    .action(async (file, options) => (await import("../policy-apply")).applyPolicy(file, options));
  policy
    .command("test")
    .description("check a file's tests, with no server; exits with 1 if one fails")
    .argument("<file>", "a policy in YAML or JSON")
    .option("--calls <file>", "also replay a JSONL file of calls, and count them by rule")
    .option("--json", "print JSON")
    .action(async (file, options) => (await import("../policy-test")).testPolicy(file, options));
  policy
    .command("schema")
    .description("print the JSON Schema of a policy file")
    .option("--json", JSON_ALWAYS)
    .action(async () => {
      const { policyJsonSchema } = await import("@/lib/programs/policy-file/schema");
      console.log(JSON.stringify(policyJsonSchema(), null, 2));
    });
}
