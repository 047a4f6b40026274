import { isJsonObject, type JsonObject, type JsonValue } from "@/lib/base/json/value";
import { stringifyJson } from "@/lib/base/json/write";
import type { Holdpoint } from "@/lib/client/holdpoint";

const SHELLS = ["Bash", "PowerShell"];

/** Judges a PreToolUse event, and returns what to print. It throws if the tool must not run. */
export async function judgeToolUse(gate: Holdpoint, event: JsonValue): Promise<JsonObject | null> {
  const { tool_name: name, tool_input: input, session_id: session } = isJsonObject(event) ? event : {};
  if (typeof name !== "string" || !isJsonObject(input))
    throw new Error("standard input is not a PreToolUse event.");
  const [, server, tool] = /^mcp__(.+?)__(.+)$/.exec(name) ?? [];
  // The model words a description anew each time. Kept out of the hash, it lets a repeat find its approval.
  const { description, ...undescribed } = input;
  const described = SHELLS.includes(name) && typeof description === "string";
  const args = described ? undescribed : input;

  const permit = await gate.authorize(server ? `${server}.${tool}` : name, args, {
    conversationId: typeof session === "string" ? session : undefined,
    justification: described ? description : undefined,
    skill: server,
  });
  const rewritten = stringifyJson(permit.arguments) !== stringifyJson(args);
  if (!permit.approvalId && !rewritten) return null;
  const hookSpecificOutput = {
    hookEventName: "PreToolUse",
    // The host takes new input only with a decision, and only a person's approval may skip its own question.
    permissionDecision: permit.approvalId ? "allow" : "ask",
    permissionDecisionReason: permit.approvalId
      ? "Approved in Holdpoint."
      : "Holdpoint redacted part of the input.",
    ...(rewritten && { updatedInput: { ...permit.arguments, ...(described && { description }) } }),
  };
  return { hookSpecificOutput };
}
