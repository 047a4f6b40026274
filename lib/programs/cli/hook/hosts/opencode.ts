import { exitOutcome, objectOf, textOf, type Host } from "./host";

/** Built-in tools whose names read as `<server>_<tool>`. */
const BUILT_IN = /^(apply_patch|plan_(enter|exit)|(list|read)_mcp_resource(s|_templates)?)$/;

/** opencode has no command hooks. Holdpoint's plugin turns its callbacks into these events. */
export const opencode: Host = {
  label: "opencode",
  before: "tool.execute.before",
  after: ["tool.execute.after"],
  sent: () => true,
  incidental: { bash: ["description", "timeout"] },
  mcpTools(name, { mcp_servers: servers }) {
    if (!Array.isArray(servers) || BUILT_IN.test(name)) return [];
    return servers
      .map((server) => textOf(server)?.replace(/[^\w-]/g, "_") ?? "")
      .filter((server) => name.startsWith(`${server}_`))
      .sort((a, b) => b.length - a.length)
      .map((server) => ({ server, tool: name.slice(server.length + 1) }));
  },
  startFolder: (event) => textOf(event.cwd),
  // An older plugin would not tell the model.
  takesEdits: (_name, event) => event.accepts_edits === true,
  answer: ({ input, editNote }) => input && { args: input, ...(editNote && { note: editNote }) },
  outcome(event) {
    const { exit, isError } = objectOf(event.tool_response);
    if (typeof exit === "number") return exitOutcome(exit);
    // A command that was killed has the exit code null.
    return { status: isError || exit === null ? "failed" : "succeeded" };
  },
};
