import { exitOutcome, objectOf, textOf, type Host } from "./host";

/** The lines that follow a shell command's output. An exit code of 0 is left out. */
const TRAILER = /(?:\n(?:Exit Code|Signal|Background PIDs|Process Group PGID): .*)+(?:\n<\/\w+>)?$/;

export const gemini: Host = {
  label: "Gemini CLI",
  before: "BeforeTool",
  after: ["AfterTool"],
  sent: () => true,
  incidental: { run_shell_command: ["description"] },
  mcpTools(_name, event) {
    const { server_name: server, tool_name: tool } = objectOf(event.mcp_context);
    return typeof server === "string" && typeof tool === "string" ? [{ server, tool }] : [];
  },
  startFolder: (event) => textOf(event.cwd),
  takesEdits: () => true,
  answer: ({ input }) => input && { hookSpecificOutput: { hookEventName: "BeforeTool", tool_input: input } },
  answerAfter: (editNote) => ({
    hookSpecificOutput: { hookEventName: "AfterTool", additionalContext: editNote },
  }),
  outcome(event) {
    const { error, llmContent } = objectOf(event.tool_response);
    if (objectOf(event.tool_input).is_background && !error) return null;
    const output = event.tool_name === "run_shell_command" ? textOf(llmContent) : undefined;
    const trailer = TRAILER.exec(output?.slice(-500) ?? "")?.[0] ?? "";
    const code = /^Exit Code: (\d+)/m.exec(trailer)?.[1];
    if (code) return exitOutcome(Number(code));
    return { status: error || trailer.includes("\nSignal: ") ? "failed" : "succeeded" };
  },
};
