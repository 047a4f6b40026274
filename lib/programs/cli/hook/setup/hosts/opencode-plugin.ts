import type { HookOptions } from "../../options";
import { CANNOT_START, hostTimeout, judgeWords, REPORT_SECONDS, reportWords } from "../hook-command";

export const PLUGIN_MARK = "// Written by `holdpoint hook install opencode`. Install again to change it.";

/**
 * opencode carries on without a plugin that fails to load. This one therefore imports nothing of Holdpoint's, and
 * starts the hook for each call: if Holdpoint has been moved, the call fails.
 */
export const pluginSource = (options: HookOptions): string => `${PLUGIN_MARK}
import { execFile } from "node:child_process";

const JUDGE = ${JSON.stringify(judgeWords(options))};
const REPORT = ${JSON.stringify(reportWords("opencode"))};

function run([program, ...args], seconds, event) {
  return new Promise((resolve, reject) => {
    const limits = { timeout: seconds * 1000, maxBuffer: 64 * 2 ** 20, windowsHide: true };
    const child = execFile(program, args, limits, (error, stdout, stderr) => {
      if (!error) resolve(stdout);
      else if (error.code === 2) reject(new Error(stderr.trim()));
      else reject(new Error(${JSON.stringify(CANNOT_START)}));
    });
    child.stdin?.on("error", () => {}).end(JSON.stringify(event));
  });
}

export const Holdpoint = async ({ directory }) => {
  let config;
  const notes = new Map();
  const eventOf = (name, call, args) => ({
    hook_event_name: name,
    session_id: call.sessionID,
    cwd: directory,
    mcp_servers: Object.keys(config?.mcp ?? {}),
    tool_name: call.tool,
    tool_input: args,
    tool_use_id: call.callID,
    accepts_edits: true,
  });
  return {
    config: async (loaded) => {
      config = loaded;
    },
    "tool.execute.before": async (call, { args }) => {
      const answer = await run(JUDGE, ${hostTimeout(options)}, eventOf("tool.execute.before", call, args));
      if (!answer.trim()) return;
      const { args: changed, note } = JSON.parse(answer);
      if (note) notes.set(call.sessionID + call.callID, note);
      // opencode runs the object that it passed, and ignores a new one.
      for (const name of Object.keys(args)) delete args[name];
      Object.assign(args, changed);
    },
    "tool.execute.after": async (call, result) => {
      const note = notes.get(call.sessionID + call.callID);
      notes.delete(call.sessionID + call.callID);
      // An MCP tool's result has content, and a built-in tool's has output.
      if (note && Array.isArray(result?.content)) result.content.push({ type: "text", text: note });
      else if (note && result) result.output = [result.output, note].join("\\n");
      const tool_response = { exit: result?.metadata?.exit, isError: result?.isError };
      await run(REPORT, ${REPORT_SECONDS}, { ...eventOf("tool.execute.after", call, {}), tool_response }).catch(() => {});
    },
  };
};
`;
