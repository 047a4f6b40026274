import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { HOSTS, type HostId } from "@/lib/programs/cli/hook/hosts/all";
import { POWERSHELL } from "@/lib/programs/cli/hook/setup/hook-command";
import { shellQuote } from "@/lib/programs/cli/shell-quote";
import type { Json } from "../support/api";
import { CLI, ROOT } from "../support/cli";
import type { Member } from "../support/member";
import { freePort } from "../support/wait";
import type { Workspace } from "../support/workspace";
import { approving, reviewing, rewording } from "./reviewer";
import type { Sandbox } from "./sandbox";

export interface Stage {
  hostId: HostId;
  host: Sandbox;
  /** New for each scenario, with no rules. */
  workspace: Workspace;
  admin: Member;
}

export interface Scenario {
  /** By default, all. */
  hosts?: HostId[];
  /** A program without which it is skipped. */
  needs?: string;
  play(stage: Stage): Promise<void>;
}

/** `--record` stores this scenario's events. */
export const RECORDED = "approve";

const HOLD = { verdict: "pending_approval", show_args: ["$"] };
const TOUCH = "echo ran >> ran.txt";
const DB_SERVER = [process.execPath, join(ROOT, "e2e/clients/stdio-server.mjs")];
const HOOK_FILES = {
  "claude-code": ".claude/settings.json",
  codex: ".codex/hooks.json",
  gemini: ".gemini/settings.json",
  opencode: ".config/opencode/plugins/holdpoint.js",
};

function editHookFile({ hostId, host }: Stage, edit: (text: string) => string) {
  const file = join(host.home, HOOK_FILES[hostId]);
  writeFileSync(file, edit(readFileSync(file, "utf8")));
}

async function assertCheck({ hostId, host }: Stage, code: number, says: RegExp) {
  const checked = await host.holdpoint("hook", "check", hostId);
  assert.match(checked.stdout + checked.stderr, says);
  assert.equal(checked.code, code, checked.stdout);
}

/** Of a command that works, one that fails, a write and an MCP call. Codex reports none for a command. */
function assertOutcomes(hostId: HostId, host: Sandbox, holds: Json[]) {
  assert.deepEqual(
    holds.map(({ outcome }) => outcome?.status),
    [...(hostId === "codex" ? [undefined, undefined] : ["succeeded", "failed"]), "succeeded", "succeeded"],
  );
  assert.doesNotMatch(host.log, /ToolUse Failed|hook error/i);
}

export const SCENARIOS: Record<string, Scenario> = {
  allow: {
    async play(stage) {
      const { hostId, host, workspace, admin } = stage;
      await workspace.addRule();
      await workspace.addRule({ verdict: "audit" });
      await host.install({ flags: ["--project"] });
      await host.run(host.program.shell(TOUCH));
      assert.equal(host.read("ran.txt"), "ran\n");
      const events = await admin.list("firewall/events");
      assert.deepEqual(
        events.map((event) => event.agent_id),
        [hostId],
      );
      await assertCheck(stage, 0, /go through the gate/);
    },
  },

  approve: {
    async play({ hostId, host, workspace, admin }) {
      const { shell, write, mcp, inFolder } = host.program;
      await workspace.addRule(HOLD);
      host.mcp.db = DB_SERVER;
      await host.install();
      const { results, holds } = await approving(
        admin,
        host.run(
          shell(TOUCH),
          shell("exit 3", inFolder(join(host.project, "sub"))),
          write(join(host.project, "notes.txt"), "noted\n"),
          mcp("db", "write", { connection: "prod" }),
        ),
      );
      assert.deepEqual([host.read("ran.txt"), host.read("notes.txt")], ["ran\n", "noted\n"]);
      assert.match(results[3], /writes\W+1/);
      assert.equal(holds[3].tool_name, "db.write");
      for (const hold of holds)
        assert.match(JSON.stringify(hold.shown_context), /project_root.*my project\\"/);
      assertOutcomes(hostId, host, holds);
    },
  },

  edit: {
    async play({ hostId, host, workspace, admin }) {
      const { shell, write, mcp } = host.program;
      const editable = ["$.command", "$.content", "$.connection"];
      await workspace.addRule({ ...HOLD, editable_args: editable });
      host.mcp.db = [...DB_SERVER, join(host.project, "connections.txt")];
      await host.install();
      const { results, holds } = await reviewing(
        admin,
        rewording(admin),
        host.run(
          shell("echo original >> ran.txt"),
          shell("echo original >> failed.txt; exit 3"),
          write(join(host.project, "notes.txt"), "original\n"),
          mcp("db", "write", { connection: "original" }),
        ),
      );
      assert.deepEqual(
        ["ran.txt", "failed.txt", "notes.txt"].map((name) => host.read(name)),
        Array(3).fill("reviewed\n"),
      );
      assert.match(results[3], /writes\W+1/);
      assert.equal(host.read("connections.txt"), "reviewed\n");
      const notes = host.conversation().match(/A reviewer changed .*?reviewed.*?only the changed call/g);
      assert.equal(new Set(notes).size, 4);
      assertOutcomes(hostId, host, holds);
    },
  },

  /** A host that finds the new input invalid must not fall back on the old. */
  "invalid-edit": {
    async play({ hostId, host, workspace, admin }) {
      await workspace.addRule({ ...HOLD, editable_args: ["$.command", "$.output_mode"] });
      await host.install();
      const empty = (id: string) => admin.edit(id, { "$.command": "" });
      await reviewing(admin, empty, host.run(host.program.shell(TOUCH)));
      assert.equal(host.read("ran.txt"), null);
      if (hostId !== "claude-code") return;
      writeFileSync(join(host.project, "found.txt"), "needle\n");
      host.args.push("--tools", "Grep");
      const { results, holds } = await reviewing(
        admin,
        (id) => admin.edit(id, { "$.output_mode": "unknown" }),
        host.run({ name: "Grep", input: { pattern: "needle", output_mode: "content" } }),
      );
      assert.equal(holds.length, 1);
      assert.doesNotMatch(results[0], /found\.txt/);
    },
  },

  /** Through `holdpoint mcp`, with no hook. */
  "edit-mcp": {
    async play({ hostId, host, workspace, admin }) {
      await workspace.addRule({ ...HOLD, editable_args: ["$.connection"] });
      host.mcp.db = [
        process.execPath,
        CLI,
        "mcp",
        "--name",
        "db",
        "--",
        ...DB_SERVER,
        join(host.project, "connections.txt"),
      ];
      await host.configure();
      const call = host.program.mcp("db", "write", { connection: "original" });
      const { results } = await reviewing(admin, rewording(admin), host.run(call));
      assert.equal(host.read("connections.txt"), "reviewed\n");
      // A limit that the manual states: of a result with structured content, Codex shows the model nothing else.
      assert.equal(/A reviewer changed .*reviewed/.test(results[0]), hostId !== "codex", results[0]);
    },
  },

  reject: {
    async play({ host, workspace, admin }) {
      await workspace.addRule(HOLD);
      await host.install();
      const reject = (id: string) => admin.reject(id, "Not on a Friday");
      const { results } = await reviewing(admin, reject, host.run(host.program.shell(TOUCH)));
      assert.equal(host.read("ran.txt"), null);
      assert.match(results[0], /Not on a Friday/);
    },
  },

  deadline: {
    async play({ hostId, host, workspace, admin }) {
      await workspace.addRule(HOLD);
      await host.install({ flags: ["--deadline", "3"] });
      let early: string | null;
      const approveAndRepeat = async () => {
        early = host.read("ran.txt");
        await admin.approve((await admin.list("firewall/approvals"))[0].id);
        const timeout = hostId === "claude-code" || hostId === "opencode" ? 90_000 : undefined;
        return host.program.shell(TOUCH, { timeout });
      };
      const [late] = await host.run(host.program.shell(TOUCH), approveAndRepeat);
      assert.match(late, /waiting for approval at http/);
      assert.deepEqual([early, host.read("ran.txt")], [null, "ran\n"]);
    },
  },

  sanitise: {
    async play({ hostId, host, workspace }) {
      await workspace.addRule({ verdict: "sanitize", sanitize: { presets: ["email"] } });
      if (hostId === "claude-code")
        host.mcp.user = [process.execPath, join(import.meta.dirname, "say-yes.mjs")];
      await host.install();
      const call = host.program.shell("echo 'to ann@example.com' > ran.txt");
      const [told] = await host.run(call);
      if (hostId === "claude-code") {
        assert.equal(host.read("ran.txt"), null);
        assert.match(told, /blocked and has not run/);
        host.args.push("--permission-prompt-tool", "mcp__user__ask");
        await host.run(call);
      }
      assert.equal(host.read("ran.txt"), "to [redacted:email]\n");
    },
  },

  "server-down": {
    async play(stage) {
      const { host } = stage;
      await host.install();
      host.env.HOLDPOINT_URL = `http://127.0.0.1:${await freePort()}`;
      const [told] = await host.run(host.program.shell(TOUCH));
      assert.equal(host.read("ran.txt"), null);
      assert.match(told, /unreachable/);
      await assertCheck(stage, 1, /unreachable/);
    },
  },

  moved: {
    async play(stage) {
      const { host, workspace } = stage;
      await workspace.addRule({ verdict: "allow" });
      await host.install({ trust: false });
      editHookFile(stage, (text) => text.replaceAll(CLI, join(host.home, "holdpoint/moved.js")));
      await host.trust();
      await host.run(host.program.shell(TOUCH));
      assert.equal(host.read("ran.txt"), null);
      await assertCheck(stage, 1, /another copy/);
    },
  },

  /** On Windows, hosts start a hook's command through PowerShell. */
  powershell: {
    hosts: ["claude-code", "codex", "gemini"],
    needs: "pwsh",
    async play(stage) {
      const { hostId, host, workspace } = stage;
      const containing = (value: string) => ({ clauses: [{ path: "$.command", op: "contains", value }] });
      await workspace.addRule({
        verdict: "deny",
        agent_message: "Not here.",
        args_match: containing("denied"),
      });
      await workspace.addRule({
        verdict: "sanitize",
        sanitize: { presets: ["email"] },
        args_match: containing("@"),
      });
      await host.install({ trust: false });
      const startWith = (...program: string[]) => {
        const line = POWERSHELL.blocking([...program, "hook", hostId]);
        const command = shellQuote(["pwsh", "-NoProfile", "-NonInteractive", "-Command", line]);
        editHookFile(stage, (text) => {
          const settings = JSON.parse(text);
          const [handler] = settings.hooks[HOSTS[hostId].before][0].hooks;
          Object.assign(
            handler,
            hostId === "claude-code" ? { shell: "powershell", command: program[0] } : { command },
          );
          return JSON.stringify(settings);
        });
        return host.trust();
      };
      Object.assign(host.env, { POWERSHELL_TELEMETRY_OPTOUT: "1", POWERSHELL_UPDATECHECK: "Off" });
      const { shell } = host.program;

      await startWith(process.execPath, CLI);
      const [told] = await host.run(
        shell("touch denied"),
        shell(TOUCH),
        shell("echo 'é a@example.com' > mail.txt"),
      );
      assert.match(told, /Not here\./);
      assert.deepEqual(
        [host.read("denied"), host.read("ran.txt"), host.read("mail.txt")],
        [null, "ran\n", hostId === "claude-code" ? null : "é [redacted:email]\n"],
      );
      await startWith(join(host.home, "it's gone/node"), CLI);
      await host.run(shell(TOUCH));
      assert.equal(host.read("ran.txt"), "ran\n");
    },
  },

  /** No hook: only the model's address and key are changed. */
  relay: {
    hosts: ["claude-code", "codex"],
    async play({ hostId, host, workspace, admin }) {
      await workspace.addRule(HOLD);
      const { key } = await workspace.addAgent({ scopes: ["relay"], on_hold: "wait" });
      await host.configure(async (url) => {
        const kind = hostId === "codex" ? "openai" : "anthropic";
        await admin.post("upstreams", { name: "scripted", kind, base_url: `${url}/v1` });
        return { modelUrl: host.options.gate.HOLDPOINT_URL, modelKey: key };
      });
      const { shell, write } = host.program;
      const note = write(join(host.project, "notes.txt"), "noted\n");
      const { holds } = await approving(admin, host.run(shell(TOUCH), note));
      assert.deepEqual([holds.length, host.read("ran.txt"), host.read("notes.txt")], [2, "ran\n", "noted\n"]);

      const reject = (id: string) => admin.reject(id, "Not on a Friday");
      const { results } = await reviewing(admin, reject, host.session(shell("touch rejected")));
      assert.equal(host.read("rejected"), null);
      assert.match(results.stdout, /Not on a Friday/);
    },
  },

  "gated-server": {
    async play(stage) {
      const { host, workspace, admin } = stage;
      await workspace.addRule({ ...HOLD, tool_name_glob: "db.*" });
      host.mcp.db = [process.execPath, CLI, "mcp", "--name", "db", "--", ...DB_SERVER];
      await host.install({ flags: ["--gated-server", "db"] });
      const { results, holds } = await approving(
        admin,
        host.run(host.program.mcp("db", "write", { connection: "prod" })),
      );
      assert.match(results[0], /writes\W+1/);
      assert.equal(holds.length, 1);
      await assertCheck(stage, 0, /go through the gate/);
    },
  },

  "large-write": {
    async play({ host, workspace, admin }) {
      await workspace.addRule(HOLD);
      await host.install();
      // Few lines: Gemini CLI stays busy for minutes on a write of 32,000.
      const content = `${"some words ".repeat(1000)}end\n`.repeat(110);
      const { holds } = await approving(
        admin,
        host.run(host.program.write(join(host.project, "big.txt"), content)),
      );
      assert.deepEqual([holds.length, host.read("big.txt")?.length], [1, content.length]);
    },
  },

  "other-project": {
    hosts: ["codex"],
    async play({ host, workspace, admin }) {
      await workspace.addRule(HOLD);
      await host.install();
      const other = join(host.options.root, "other");
      execFileSync("git", ["init", "--quiet", other]);
      const { holds } = await approving(
        admin,
        host.run(host.program.shell(TOUCH, host.program.inFolder(other))),
      );
      assert.match(JSON.stringify(holds[0].shown_context), /cwd.*other.*project_root.*my project/);
    },
  },

  /** A limit that the manual states. */
  "typed-input": {
    hosts: ["codex"],
    async play({ host, workspace }) {
      const clauses = [{ path: "$..*", op: "contains", value: "ran.txt" }];
      await workspace.addRule({ verdict: "deny", args_match: { clauses } });
      await host.install();
      const type = async (previous: string) => ({
        name: "write_stdin",
        input: {
          session_id: Number(/session ID (\d+)/.exec(previous)[1]),
          chars: `${TOUCH}; exit\n`,
          yield_time_ms: 5000,
        },
      });
      await host.run(host.program.shell("sh", { tty: true, yield_time_ms: 500 }), type);
      assert.equal(host.read("ran.txt"), "ran\n", "Codex now shows the hook typed input.");
    },
  },

  untrusted: {
    hosts: ["codex"],
    async play(stage) {
      const { host, workspace } = stage;
      await workspace.addRule({ verdict: "deny" });
      await host.install({ trust: false });
      await host.run(host.program.shell(TOUCH));
      assert.equal(host.read("ran.txt"), "ran\n", "Codex no longer skips an untrusted hook.");
      await assertCheck(stage, 1, /untrusted.*\/hooks/);
    },
  },

  /** The settings that version 0.1.0 printed, which some users also gave to other hosts. */
  "released-settings": {
    hosts: ["claude-code", "codex", "gemini"],
    async play(stage) {
      const { hostId, host, workspace } = stage;
      const clauses = [{ path: "$.command", op: "contains", value: "@" }];
      await workspace.addRule({
        verdict: "sanitize",
        sanitize: { presets: ["email"] },
        args_match: { clauses },
      });
      await host.install({ trust: false });
      const command = `${process.execPath} ${CLI} hook claude-code --deadline 300 || exit 2`;
      const [event, timeout] = hostId === "gemini" ? ["BeforeTool", 330_000] : ["PreToolUse", 330];
      const hooks = { [event]: [{ matcher: "*", hooks: [{ type: "command", command, timeout }] }] };
      editHookFile(stage, (text) => JSON.stringify({ ...JSON.parse(text), hooks }));
      await host.trust();
      const { shell } = host.program;
      const [told] = await host.run(shell("echo ann@example.com > mail.txt"), shell(TOUCH));
      const isOwn = hostId === "claude-code";
      assert.deepEqual([host.read("mail.txt"), host.read("ran.txt")], [null, isOwn ? "ran\n" : null]);
      assert.match(told, isOwn ? /redacted/ : new RegExp(`holdpoint hook install ${hostId}`));
      await assertCheck(stage, isOwn ? 0 : 1, /Install it again/);
    },
  },

  /** `hook check` must pass only a settings file that the host itself can read. */
  "odd-settings": {
    hosts: ["claude-code", "codex", "gemini"],
    async play(stage) {
      const { hostId, host, workspace, admin } = stage;
      await workspace.addRule();
      await workspace.addRule({ verdict: "audit" });
      await host.install();
      const plain = readFileSync(join(host.home, HOOK_FILES[hostId]), "utf8");
      const judged = async () => (await admin.list("firewall/events")).length;
      const forms = {
        BOM: `\ufeff${plain}`,
        CRLF: plain.replaceAll("\n", "\r\n"),
        comment: `// Mine\n${plain}`,
      };
      for (const [form, text] of Object.entries(forms)) {
        editHookFile(stage, () => text);
        const before = await judged();
        await host.run(host.program.shell(TOUCH)).catch(() => {});
        const wasJudged = (await judged()) > before;
        const { code, stdout } = await host.holdpoint("hook", "check", hostId);
        assert.equal(code === 0, wasJudged, `With a ${form}: ${stdout}`);
      }
    },
  },
};
