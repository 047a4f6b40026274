import type { Command } from "commander";
import { JSON_ALWAYS, PASSWORD_NOTE } from "./help";

const MEMBER_OF = ["--member-of <id>", "use the account that the email has in this workspace"] as const;

export function addAccessCommands(program: Command): void {
  program
    .command("setup")
    .description("create a workspace and its first admin")
    .requiredOption("--workspace <name>", "the workspace's name")
    .requiredOption("--email <email>", "the admin's email")
    .option(...MEMBER_OF)
    .option("--starter", "add the starter policy")
    .option("--json", JSON_ALWAYS)
    .addHelpText("after", PASSWORD_NOTE)
    .action(async (options) => (await import("../setup")).setup(options));

  const member = program.command("member").description("add members and recover accounts");
  member
    .command("add")
    .description("add a member to a workspace")
    .requiredOption("--workspace-id <id>", "the workspace")
    .requiredOption("--email <email>", "the member's email")
    .requiredOption("--role <role>", "viewer, reviewer, developer or admin")
    .option(...MEMBER_OF)
    .option("--json", JSON_ALWAYS)
    .addHelpText("after", PASSWORD_NOTE)
    .action(async (options) => (await import("../member")).add(options));
  member
    .command("reset-password")
    .description("set a new password and end the account's sessions")
    .requiredOption("--email <email>", "the account's email")
    .option(...MEMBER_OF)
    .option("--json", JSON_ALWAYS)
    .addHelpText("after", PASSWORD_NOTE)
    .action(async (options) => (await import("../member")).resetPassword(options));
  member
    .command("reset-sign-on")
    .description("unlink an account from its single sign-on identity and end its sessions")
    .requiredOption("--email <email>", "the account's email")
    .option("--json", JSON_ALWAYS)
    .action(async (options) => (await import("../member")).resetIdentity(options));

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
    .action(async (options) => (await import("../token")).create(options));
}
