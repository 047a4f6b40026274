import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { expect } from "@playwright/test";
import { freePort } from "./wait";

const PAGE = readFileSync("docs/tutorial.md", "utf8");
const { version } = JSON.parse(readFileSync("package.json", "utf8"));
const INSTALL = `npm install /path/to/holdpoint-${version}.tgz`;
const CODE_BLOCK = /^```(\w+)\n([^]*?)^```$/gm;

interface Command {
  child: ChildProcess;
  closed: Promise<unknown[]>;
  output: string;
  /** What the page has shown of its output so far. */
  shown: string;
}

/** `…` is any text within a line. */
function patternOf(shown: string): RegExp {
  const literal = shown.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
  return new RegExp(`^${literal.replaceAll("…", ".+")}$`);
}

export type Reader = Awaited<ReturnType<typeof startReader>>;

/** Follows the code blocks of docs/tutorial.md in their order, from an empty folder. */
export async function startReader() {
  const root = mkdtempSync(join(tmpdir(), "holdpoint-tutorial-"));
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const blocks = [...PAGE.matchAll(CODE_BLOCK)];
  const labels = new Set([...PAGE.matchAll(/\*\*([^*]+)\*\*/g)].map(([, text]) => text.replace(/\s+/g, " ")));
  const unusedLabels = new Set(labels);
  const replacements = new Map([["http://127.0.0.1:4653", url]]);
  const commands: Command[] = [];
  let cwd = root;
  const env: Record<string, string | undefined> = {
    PATH: process.env.PATH,
    HOME: root,
    // The default port may be taken. The server's JSON log is not shown on the page.
    PORT: String(port),
    HOLDPOINT_URL: url,
    HOLDPOINT_LOG_LEVEL: "silent",
    npm_config_offline: "true",
    npm_config_update_notifier: "false",
  };

  function nextBlock(language: string) {
    const block = blocks.shift();
    if (block?.[1] !== language) throw new Error(`Expected a ${language} block, but found:\n${block?.[0]}`);
    const text = [...replacements].reduce((all, [from, to]) => all.replaceAll(from, to), block[2]);
    return { text, before: PAGE.slice(0, block.index) };
  }

  function start(line: string): Command {
    const options = { cwd, env: env as NodeJS.ProcessEnv, detached: true };
    const child = spawn("sh", ["-c", `exec 2>&1; ${line}`], options);
    const command = { child, closed: once(child, "close"), output: "", shown: "" };
    child.stdout.setEncoding("utf8").on("data", (chunk) => (command.output += chunk));
    commands.push(command);
    return command;
  }

  async function succeeds(command: Command) {
    const [code] = await command.closed;
    expect(code, command.output).toBe(0);
  }

  async function prints(command: Command, text: string) {
    command.shown += text;
    await expect.poll(() => command.output, { intervals: [20] }).toMatch(patternOf(command.shown));
  }

  /** Installing the tarball takes a minute and the network, so this links the built clone in its place. */
  function linkClone() {
    mkdirSync(join(cwd, "node_modules/.bin"), { recursive: true });
    symlinkSync(resolve("."), join(cwd, "node_modules/holdpoint"));
    symlinkSync("../holdpoint/dist/cli.js", join(cwd, "node_modules/.bin/holdpoint"));
  }

  /** Each command has a shell of its own, so what `cd` and `export` would leave behind is kept here. */
  function remember(line: string) {
    cwd = join(cwd, /\bcd (\S+)$/.exec(line)?.[1] ?? ".");
    const [, name, value] = /^export (\w+)=(\S+)$/.exec(line) ?? [];
    if (name) env[name] = value;
  }

  return {
    /** Text that the page sets in bold, as it does for what is on screen. */
    label(text: string) {
      expect([...labels]).toContain(text);
      unusedLabels.delete(text);
      return text;
    },
    paste: (placeholder: string, secret: string) => void replacements.set(placeholder, secret),

    /** Runs a block of commands whose output the page leaves out. */
    async install() {
      for (const line of nextBlock("sh").text.trimEnd().split("\n")) {
        if (line.startsWith("npm install")) {
          expect(line).toBe(INSTALL);
          linkClone();
        } else await succeeds(start(line));
        remember(line);
      }
    },

    /** Saves a block under the name that the page gives before it. */
    save(language: string) {
      const { text, before } = nextBlock(language);
      const [, name] = [...before.matchAll(/Save this as `(.+?)`/g)].at(-1)!;
      writeFileSync(join(cwd, name), text);
    },

    /** Runs a transcript and compares its output. With `leaveRunning`, its last command must not have ended. */
    async run({ leaveRunning = false } = {}) {
      const entries = [...nextBlock("console").text.matchAll(/^\$ (.+)\n((?:(?!\$ ).*\n)*)/gm)];
      for (const [index, [, line, output]] of entries.entries()) {
        const command = start(line);
        const staysUp = leaveRunning && index === entries.length - 1;
        if (!staysUp) await succeeds(command);
        await prints(command, output);
        if (staysUp) expect(command.child.exitCode).toBeNull();
        remember(line);
      }
      return commands.at(-1)!;
    },

    /** Compares the rest of the output of a command that was left running. */
    async finish(command: Command) {
      await succeeds(command);
      await prints(command, nextBlock("text").text);
    },

    /** The code blocks and labels that no step has checked. */
    unchecked: () => [...blocks.map(([block]) => block), ...unusedLabels],

    async stop() {
      const running = commands.filter(({ child }) => child.exitCode === null && !child.signalCode);
      for (const { child } of running) process.kill(-child.pid!, "SIGKILL");
      await Promise.all(commands.map(({ closed }) => closed));
      rmSync(root, { recursive: true, force: true });
    },
  };
}
