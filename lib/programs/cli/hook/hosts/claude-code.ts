import { exitOutcome, objectOf, plainName, splitMcpName, textOf, type Host } from "./host";

const REDACTED =
  "Holdpoint redacted part of the input, so the user must confirm this call. Where nobody can be asked, as under " +
  "`claude -p`, the call is blocked and has not run. It can be repeated without the sensitive values.";

export const claudeCode: Host = {
  label: "Claude Code",
  before: "PreToolUse",
  after: ["PostToolUse", "PostToolUseFailure"],
  sent: (event) => event.turn_id === undefined || event.prompt_id !== undefined,
  incidental: {
    Bash: ["description", "timeout"],
    PowerShell: ["description", "timeout"],
    Monitor: ["description", "timeout_ms"],
  },
  mcpTools(name, event) {
    const readings = splitMcpName(name);
    const named = plainName(textOf(objectOf(event.mcp_server).name) ?? "");
    const certain = readings.find(({ server }) => plainName(server) === named);
    return certain ? [certain] : readings;
  },
  startFolder: () => process.env.CLAUDE_PROJECT_DIR,
  // Other programs also run Claude Code's hooks, and may ignore new input. Its own events name their prompt.
  takesEdits: (_name, event) => event.hook_event_name === "PreToolUse" && event.prompt_id !== undefined,
  answer({ approved, input, editNote }) {
    if (!approved && !input) return null;
    const hookSpecificOutput = {
      hookEventName: "PreToolUse",
      // New input goes with a decision, and only a person's approval may skip the host's own question.
      permissionDecision: approved ? "allow" : "ask",
      permissionDecisionReason: approved ? "Approved in Holdpoint." : REDACTED,
      ...(input && { updatedInput: input }),
      ...(editNote && { additionalContext: editNote }),
    };
    return { hookSpecificOutput };
  },
  outcome(event) {
    if (event.hook_event_name === "PostToolUse") {
      const stillRuns = event.tool_name === "Monitor" || objectOf(event.tool_response).backgroundTaskId;
      return stillRuns ? null : { status: "succeeded" };
    }
    const code = /^Exit code (\d+)/.exec(textOf(event.error) ?? "")?.[1];
    return code ? exitOutcome(Number(code)) : { status: "failed" };
  },
};
