import type { Command } from "commander";

export function addServerCommands(program: Command): void {
  program
    .command("serve")
    .description("migrate the database and serve the console and the API")
    .action(async () => (await import("../serve")).serve());

  program
    .command("demo")
    .description("serve a throwaway workspace with sample history and scripted agents")
    .action(async () => (await import("../demo/command")).demo());

  program
    .command("backup")
    .description("copy the database to a new file, with the server up or down")
    .argument("<file>", "the file to write")
    .option("--json", "report as JSON")
    .action(async (file, options) => (await import("../storage/backup")).backup(file, options));

  program
    .command("restore")
    .description("go back to a backup, ending every open approval and grant")
    .argument("<file>", "a file that `holdpoint backup` wrote")
    .option("--json", "report as JSON")
    .addHelpText("after", "\nStop the server first. With DATABASE_URL, the database must be empty.")
    .action(async (file, options) => (await import("../storage/restore")).restore(file, options));

  program
    .command("copy-to-postgres")
    .description("move everything from SQLite to an empty PostgreSQL database")
    .argument("[url]", "the PostgreSQL database; by default DATABASE_URL")
    .option("--json", "report as JSON")
    .addHelpText("after", "\nStop the server first.")
    .action(async (url, options) =>
      (await import("../storage/copy-to-postgres")).copyToPostgres(url, options),
    );
}
