import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { delimiter, dirname, join } from "node:path";
import type { HostId } from "@/lib/programs/cli/hook/hosts/all";
import { listCodexHooks } from "@/lib/programs/cli/hook/setup/hosts/codex-hooks";
import type { Json } from "../support/api";
import { CLI, finish } from "../support/cli";
import { startModel, type Turn } from "./model";
import { PROGRAMS, type Launch, type Program } from "./programs";

const RUN_MS = 180_000;

export interface SandboxOptions {
  hostId: HostId;
  executable: string;
  /** An empty folder for the home folder and the project. */
  root: string;
  /** HOLDPOINT_URL and HOLDPOINT_KEY. */
  gate: Record<string, string>;
}

/** One real host, with a new home folder and git project. Of the developer's environment it gets only PATH. */
export class Sandbox {
  readonly program: Program;
  readonly home: string;
  readonly project: string;
  /** A scenario may change these before it runs the host. */
  readonly env: Record<string, string>;
  readonly args: string[];
  readonly mcp: Launch["mcp"] = {};
  /** All that the host and the model have said, for a failure's report. */
  log = "";
  #model: Awaited<ReturnType<typeof startModel>>;
  readonly #turns: Turn[] = [];

  constructor(readonly options: SandboxOptions) {
    const { hostId, executable, root, gate } = options;
    this.program = PROGRAMS[hostId];
    this.args = [...this.program.args];
    this.home = join(root, "home");
    this.project = join(root, "my project");
    for (const folder of [this.home, join(this.project, "sub"), join(root, "bin"), join(root, "tmp")])
      mkdirSync(folder, { recursive: true });
    symlinkSync(executable, join(root, "bin", this.program.command));
    const PATH = [join(root, "bin"), process.env.PATH].join(delimiter);
    const NODE_OPTIONS = `--require ${JSON.stringify(join(import.meta.dirname, "tap.cjs"))}`;
    this.env = { PATH, HOME: this.home, TMPDIR: join(root, "tmp"), NODE_OPTIONS, ...gate };
    execFileSync("git", ["init", "--quiet"], { cwd: this.project, env: this.env as NodeJS.ProcessEnv });
  }

  #spawn(program: string, args: string[]) {
    return spawn(program, args, { cwd: this.project, env: this.env as NodeJS.ProcessEnv });
  }

  holdpoint = (...args: string[]) => finish(this.#spawn(process.execPath, [CLI, ...args]));

  /** Writes the host's settings. `via` is given the scripted model's address, and says what stands in front of it. */
  async configure(via = async (modelUrl: string) => ({ modelUrl, modelKey: "not-a-real-key" })) {
    this.#model = await startModel(this.#turns);
    const launch = { ...(await via(this.#model.url)), mcp: this.mcp, mcpEnv: this.options.gate };
    Object.assign(this.env, this.program.env(launch));
    for (const [path, content] of Object.entries(this.program.files(launch))) {
      mkdirSync(dirname(join(this.home, path)), { recursive: true });
      writeFileSync(
        join(this.home, path),
        typeof content === "string" ? content : JSON.stringify(content, null, 2),
      );
    }
  }

  /** Adds the hook to the settings, as a user would. */
  async install({ flags = [] as string[], trust = true } = {}) {
    await this.configure();
    const { code, stderr } = await this.holdpoint("hook", "install", this.options.hostId, ...flags);
    assert.equal(code, 0, stderr);
    if (trust) await this.trust();
  }

  /** Stores what Codex stores when its user trusts the project, and then the hooks in /hooks. */
  async trust() {
    if (this.options.hostId !== "codex") return;
    const config = join(this.home, ".codex/config.toml");
    const [untrusted] = readFileSync(config, "utf8").split("\n[projects.");
    writeFileSync(
      config,
      `${untrusted}\n[projects.${JSON.stringify(this.project)}]\ntrust_level = "trusted"\n`,
    );
    const { hooks } = await listCodexHooks(this.#spawn("codex", ["app-server"]), this.project);
    for (const { key, currentHash } of hooks)
      appendFileSync(config, `\n[hooks.state.${JSON.stringify(key)}]\ntrusted_hash = "${currentHash}"\n`);
  }

  /** Runs one session in which the model tries to make these calls. */
  async session(...turns: Turn[]) {
    this.#turns.splice(0, Infinity, ...turns);
    this.#model.results = [];
    const host = this.#spawn(this.program.command, this.args);
    const { stdout, stderr } = await finish(host, "", RUN_MS);
    const { results } = this.#model;
    this.log += [stdout, stderr, ...results].map((text) => `${text.slice(-3000)}\n`).join("");
    return { stdout, results };
  }

  /** As `session`, which must get through all the calls. Gives what the model was told of each. */
  async run(...turns: Turn[]) {
    const { results } = await this.session(...turns);
    assert.equal(results.length, turns.length, "The session did not reach its end.");
    return results;
  }

  /** The model's last request. Some hosts put what a hook adds in a message of its own. */
  conversation = () => this.#model.conversation;

  /** A file in the project, or null. It shows whether a tool ran. */
  read(name: string) {
    const path = join(this.project, name);
    return existsSync(path) ? readFileSync(path, "utf8") : null;
  }

  /** The events that have reached the hook, with nothing of this machine in them. */
  events(): Json[] {
    const { root } = this.options;
    return readFileSync(join(this.home, "events.jsonl"), "utf8")
      .replaceAll(root, "/sandbox")
      .replaceAll(root.replace(/\W/g, "-"), "-sandbox")
      .replaceAll(join(import.meta.dirname, "../.."), "/holdpoint")
      .replaceAll(process.execPath, "node")
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  }

  remove() {
    this.#model?.stop();
    rmSync(this.options.root, { recursive: true, force: true, maxRetries: 3 });
  }
}
