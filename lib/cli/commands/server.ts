import type { Command } from "commander";

export function addServerCommands(program: Command): void {
  program
    .command("serve")
    .description("migrate the database and serve the console and the API")
    .action(async () => (await import("../serve")).serve());

  program
    .command("demo")
    .description("serve a throwaway workspace with a scripted agent")
    .action(async () => (await import("../demo")).demo());
}
