import { isJsonObject } from "@/lib/base/json/value";
import { exitOutcome, splitMcpName, textOf, type Host } from "./host";

const HEAD_BYTES = 8192;

/** An event's `cwd` is the call's own `workdir`. Only the transcript's first record has the session's folder. */
function sessionFolder(transcript: string): string | undefined {
  const { closeSync, openSync, readSync } = process.getBuiltinModule("fs");
  try {
    const head = Buffer.alloc(HEAD_BYTES);
    const file = openSync(transcript, "r");
    readSync(file, head);
    closeSync(file);
    const folder = /^.*?"type":"session_meta".*?"cwd":("(?:[^"\\]|\\.)*")/.exec(head.toString())?.[1];
    return folder && (JSON.parse(folder) as string);
  } catch {
    return undefined;
  }
}

export const codex: Host = {
  label: "Codex",
  before: "PreToolUse",
  after: ["PostToolUse"],
  sent: (event) => event.turn_id !== undefined && event.prompt_id === undefined,
  incidental: {},
  mcpTools: splitMcpName,
  startFolder: (event) => sessionFolder(textOf(event.transcript_path) ?? ""),
  takesEdits: (name) => name === "Bash" || name === "apply_patch" || name.startsWith("mcp__"),
  // Codex calls "ask" a failure, and "allow" too unless new input comes with it.
  answer: ({ input, editNote }) =>
    input && {
      hookSpecificOutput: {
        hookEventName: "PreToolUse",
        permissionDecision: "allow",
        updatedInput: input,
        ...(editNote && { additionalContext: editNote }),
      },
    },
  outcome({ tool_name: name, tool_response: response }) {
    if (isJsonObject(response)) return { status: response.isError ? "failed" : "succeeded" };
    // For a shell command the event has the output and no exit code.
    const code = name === "apply_patch" && /^Exit code: (\d+)/.exec(textOf(response) ?? "")?.[1];
    return code ? exitOutcome(Number(code)) : null;
  },
};
