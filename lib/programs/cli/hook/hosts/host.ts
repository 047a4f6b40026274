import { isJsonObject, type JsonObject, type JsonValue } from "@/lib/base/json/value";

export interface McpTool {
  server: string;
  tool: string;
}

export interface Outcome {
  status: "succeeded" | "failed";
  summary?: string;
}

/** A call that may run. */
export interface Release {
  approved: boolean;
  /** The whole input to run it with, if a rule or a reviewer changed it. */
  input: JsonObject | null;
  /** What a reviewer changed, for the model. */
  editNote?: string;
}

/** A coding agent's hook protocol. All four read exit code 2, with a reason on standard error, as a block. */
export interface Host {
  label: string;
  /** The `hook_event_name` before a tool runs, and those after. */
  before: string;
  after: string[];
  /** Whether this host sent the event. Two hosts use the same names for theirs. */
  sent(event: JsonObject): boolean;
  /** By tool, the fields that a model chooses anew on each try and that do not change what the call does. */
  incidental: Record<string, string[]>;
  /** Each way to read the event as a call to an MCP server, the likeliest first. None for a built-in tool. */
  mcpTools(name: string, event: JsonObject): McpTool[];
  /** The folder in which the user started the host. Unlike `cwd`, the model cannot choose it. */
  startFolder(event: JsonObject): string | undefined;
  /** Whether the sender is known to run this call with new input. One that ignored it would run what was not approved. */
  takesEdits(name: string, event: JsonObject): boolean;
  /** What to print. With null, the host goes on as if there were no hook. */
  answer(release: Release): JsonObject | null;
  /** What to print after an edited call has run, for a host whose `answer` cannot speak to the model. */
  answerAfter?(editNote: string): JsonObject;
  /** Null if the event does not say how the call ended. */
  outcome(event: JsonObject): Outcome | null;
}

export const textOf = (value: JsonValue | undefined): string | undefined =>
  typeof value === "string" ? value : undefined;

export const objectOf = (value: JsonValue | undefined): JsonObject => (isJsonObject(value) ? value : {});

export const exitOutcome = (code: number): Outcome => ({
  status: code === 0 ? "succeeded" : "failed",
  summary: `exit code ${code}`,
});

/** Hosts put `_` for the characters that a model's API refuses in a tool's name, and differ on which those are. */
export const plainName = (server: string): string => server.replace(/\W/g, "_");

/** The readings of `mcp__<server>__<tool>`, where either part may itself hold `__`. */
export function splitMcpName(name: string): McpTool[] {
  if (!name.startsWith("mcp__") || name.length > 260) return [];
  const rest = name.slice("mcp__".length);
  return [...rest.matchAll(/(?<=.)(?=__.)/gs)].map(({ index }) => ({
    server: rest.slice(0, index),
    tool: rest.slice(index + 2),
  }));
}
