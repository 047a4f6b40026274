import { Command } from "commander";
import { StartupError } from "@/lib/runtime/startup-error";
import { ApiError } from "@/lib/wire/error";
import { version } from "@/package.json";

// Each command's code is imported when it runs, so that none pays for the others.
const program = new Command("holdpoint")
  .description("A self-hosted approval gate for AI agents' tool calls.")
  .version(version)
  .showHelpAfterError("Add --help for usage.");

const PASSWORD_NOTE = "\nAsks for a password, or reads HOLDPOINT_PASSWORD. Works with the server up or down.";
const JSON_ALWAYS = "print JSON (this command always does)";

program
  .command("serve")
  .description("migrate the database and serve the console and the API")
  .action(async () => (await import("./serve")).serve());

program
  .command("demo")
  .description("serve a throwaway workspace with a scripted agent")
  .action(async () => (await import("./demo")).demo());

program
  .command("setup")
  .description("create a workspace and its first admin")
  .requiredOption("--workspace <name>", "the workspace's name")
  .requiredOption("--email <email>", "the admin's email")
  .option("--starter", "add the starter policy")
  .option("--json", JSON_ALWAYS)
  .addHelpText("after", PASSWORD_NOTE)
  .action(async (options) => (await import("./setup")).setup(options));

const member = program.command("member").description("add members and recover accounts");
member
  .command("add")
  .description("add a member to a workspace")
  .requiredOption("--workspace-id <id>", "the workspace")
  .requiredOption("--email <email>", "the member's email")
  .requiredOption("--role <role>", "viewer, developer or admin")
  .option("--json", JSON_ALWAYS)
  .addHelpText("after", PASSWORD_NOTE)
  .action(async (options) => (await import("./member")).add(options));
member
  .command("reset-password")
  .description("set a new password and end the account's sessions")
  .requiredOption("--email <email>", "the account's email")
  .option("--json", JSON_ALWAYS)
  .addHelpText("after", PASSWORD_NOTE)
  .action(async (options) => (await import("./member")).resetPassword(options));

program
  .command("token")
  .description("create members' tokens")
  .command("create")
  .description("create a token and print it, once")
  .requiredOption("--workspace-id <id>", "the workspace")
  .requiredOption("--email <email>", "the member whose token it is")
  .requiredOption("--scopes <list>", "any of read, manage, decide, with commas between")
  .option("--name <name>", "a name to list it under", "command line")
  .option("--json", JSON_ALWAYS)
  .action(async (options) => (await import("./token")).create(options));

const CLIENT_NOTE = "\nCalls the server at HOLDPOINT_URL with the member's token in HOLDPOINT_TOKEN.";

const policy = program.command("policy").description("keep policies in YAML or JSON files");
policy
  .command("export")
  .description("print a policy as a file")
  .argument("[name]", "the policy's name (default: the workspace's default policy)")
  .option("--json", "print JSON instead of YAML")
  .addHelpText("after", CLIENT_NOTE)
  .action(async (name, options) => (await import("./policy-export")).exportPolicy(name, options));
policy
  .command("apply")
  .description("make the policy of that name match the file, all or nothing")
  .argument("<file>", "a policy in YAML or JSON")
  .option("--dry-run", "show the changes and save nothing")
  .option("--json", "print JSON")
  .addHelpText("after", CLIENT_NOTE)
  .action(async (file, options) => (await import("./policy-apply")).applyPolicy(file, options));
policy
  .command("test")
  .description("check a file's tests, with no server; exits with 1 if one fails")
  .argument("<file>", "a policy in YAML or JSON")
  .option("--calls <file>", "also replay a JSONL file of calls, and count them by rule")
  .option("--json", "print JSON")
  .action(async (file, options) => (await import("./policy-test")).testPolicy(file, options));
policy
  .command("schema")
  .description("print the JSON Schema of a policy file")
  .option("--json", JSON_ALWAYS)
  .action(async () => {
    const { policyJsonSchema } = await import("@/lib/policy-file/schema");
    console.log(JSON.stringify(policyJsonSchema(), null, 2));
  });

await program.parseAsync().catch((error: unknown) => {
  const foreseen =
    error instanceof StartupError ||
    error instanceof ApiError ||
    (error instanceof Error && "syscall" in error);
  console.error("holdpoint:", foreseen ? error.message : error);
  process.exit(1);
});
