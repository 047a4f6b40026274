import { finish, spawnProgram } from "../../support/cli";

/** The lines of each command's `--help`, by the command as it is typed. */
export type Help = Record<string, string[]>;

export async function readHelp(cli: string, words: string[] = []): Promise<Help> {
  const { stdout } = await finish(spawnProgram(process.execPath, [cli, ...words, "--help"], {}));
  const listed = stdout.split("\nCommands:\n")[1]?.match(/(?<=^ {2})[a-z][\w-]*/gm) ?? [];
  const help = { [["holdpoint", ...words].join(" ")]: stdout.trimEnd().split("\n") };
  for (const name of listed.filter((name) => name !== "help"))
    Object.assign(help, await readHelp(cli, [...words, name]));
  return help;
}

/** Each spelling of each flag, with what a script relies on: whether it takes a value, and its default. */
function flagsOf(lines: string[]) {
  const unwrapped = lines.join("\n").replace(/\n {3,}/g, " ");
  return [...unwrapped.matchAll(/^ {2}(-[\w-]+(?:, -[\w-]+)*)(?: ([<[]))?(.*)/gm)].flatMap(
    ([, names, value = "", rest]) =>
      names.split(", ").map((name) => ({ name, value, fallback: /\(default: (.*?)\)/.exec(rest)?.[1] })),
  );
}

/** The words of the usage line after the command: `<required>`, `[optional]` or a fixed word. */
function argumentsOf(command: string, [usage]: string[]) {
  const rest = usage.replace(`Usage: ${command}`, "").replace(/\[(options|command|--.*?)\]/g, "");
  return rest.match(/\S+/g) ?? [];
}

function acceptsArguments(before: string[], now: string[]) {
  const accepts = (old: string, word = "") =>
    /^[<[]/.test(old)
      ? (word[0] === "[" || word[0] === old[0]) && (word.includes("...") || !old.includes("..."))
      : word === old;
  return (
    before.every((old, index) => accepts(old, now[index])) &&
    now.slice(before.length).every((word) => word.startsWith("["))
  );
}

/** What a script written for the `released` commands could no longer rely on. */
export function helpBreaks(released: Help, today: Help): string[] {
  return Object.entries(released).flatMap(([command, before]) => {
    const now = today[command];
    if (!now) return [`${command}: removed`];
    const breaks = flagsOf(before).flatMap(({ name, value, fallback }) => {
      const flag = flagsOf(now).find((one) => one.name === name);
      if (!flag) return [`${command} ${name}: removed`];
      if (flag.value !== value) return [`${command} ${name}: its value changed`];
      return fallback && flag.fallback !== fallback ? [`${command} ${name}: its default changed`] : [];
    });
    const fits = acceptsArguments(argumentsOf(command, before), argumentsOf(command, now));
    return fits ? breaks : [...breaks, `${command}: its arguments changed`];
  });
}
