import { RequestError } from "./errors";
import type { Gate } from "./guard";
import type { CallOptions } from "./options";
import { ToolSetGate, type ToolSetOptions } from "./tool-set-gate";

export interface AgentToolOptions extends ToolSetOptions {
  /** Rules see a tool in a `toolNamespace` as `<namespace>.<tool>`. Default: by its own name, with a warning. */
  qualifiedNames?: boolean;
}

interface Details {
  toolCall?: { callId: string; namespace?: string };
  signal?: AbortSignal;
}

interface AgentTool {
  type: string;
  name: string;
  outputSchema?: unknown;
  invoke?: (context: unknown, input: string, details?: Details) => Promise<unknown>;
  needsApproval?: (context: unknown, args: unknown, callId?: string) => Promise<boolean>;
}

/** The Agents SDK keeps a tool's namespace under a symbol that it does not export. */
function namespaceOf(tool: object | undefined): string | undefined {
  const key = Object.getOwnPropertySymbols(tool ?? {}).find(
    ({ description }) => description === "functionToolNamespace",
  );
  return key && (tool as Record<symbol, string | undefined>)[key];
}

/** `called` is the tool as the agent has it: a copy, if it was put in a namespace after it was guarded. */
function namer(tool: AgentTool, qualifiedNames?: boolean): (called?: object, details?: Details) => string {
  const { name } = tool;
  let shouldWarn = qualifiedNames === undefined;
  return (called, details) => {
    const namespace = namespaceOf(called) ?? namespaceOf(tool) ?? details?.toolCall?.namespace;
    // A deferred tool with no namespace is called with its own name as one.
    if (!namespace || namespace === name) return name;
    if (qualifiedNames) return `${namespace}.${name}`;
    if (shouldWarn)
      console.warn(
        `Holdpoint judges "${namespace}.${name}" as "${name}", so rules on its full name miss it. Pass { qualifiedNames: true } to guardAgentTools.`,
      );
    shouldWarn = false;
    return name;
  };
}

function parseInput(input: string): unknown {
  try {
    return JSON.parse(input);
  } catch {
    return input;
  }
}

/** The Agents SDK sends the model a list of these as they are, and any other result as text. */
function isContent(item: unknown): boolean {
  const { type, ...fields } = Object(item) as Record<string, unknown>;
  if (type === "text") return typeof fields.text === "string";
  const sources = ["image", "imageUrl", "data", "file", "fileData", "fileUrl", "fileId"];
  return (type === "image" || type === "file") && sources.some((source) => fields[source]);
}

async function withNote(running: Promise<unknown>, note: string): Promise<unknown> {
  const result = await running;
  const items = [result].flat();
  if (items.length > 0 && items.every(isContent)) return [{ type: "text", text: note }, ...items];
  return typeof result === "string" ? `${note}\n${result}` : { holdpoint_edit: note, result };
}

function guardTool(gate: ToolSetGate, tool: AgentTool, qualifiedNames?: boolean): AgentTool {
  const { invoke, needsApproval } = tool;
  if (tool.type !== "function" || !invoke)
    throw new RequestError(`The tool "${tool.name}" is not a function tool, so it cannot be guarded.`);
  const nameOf = namer(tool, qualifiedNames);
  // A result that must fit a schema has no room for the note.
  const isEditable = (): boolean => tool.outputSchema === undefined;
  const guarded: AgentTool = {
    ...tool,
    invoke(context, input, details) {
      // The model's JSON text is judged and passed on as text, so nothing is lost in between.
      // `needsApproval` gets only the parsed form, so where that is what was judged, that is what runs.
      const args = gate.interrupts ? parseInput(input) : input;
      const run = (judged: unknown): Promise<unknown> =>
        invoke.call(tool, context, args === input ? String(judged) : JSON.stringify(judged), details);
      const call = {
        name: nameOf(this, details),
        args,
        id: details?.toolCall?.callId,
        signal: details?.signal,
        isEditable,
      };
      return gate.run(call, { run, refused: (text) => text, edited: withNote });
    },
  };
  if (!gate.interrupts) return guarded;
  return {
    ...guarded,
    async needsApproval(context, args, id) {
      return (
        (await needsApproval?.call(tool, context, args, id)) ||
        gate.isHeld({ name: nameOf(this), args, id, isEditable })
      );
    },
  };
}

/** Guards function tools of the OpenAI Agents SDK. A refused call's result is a sentence saying why. */
export function guardAgentTools<Tool extends { type: string; name: string }>(
  gate: Gate<CallOptions>,
  tools: Tool[],
  { qualifiedNames, ...options }: AgentToolOptions = {},
): Tool[] {
  const setGate = new ToolSetGate(gate, options);
  return tools.map((tool) => guardTool(setGate, tool, qualifiedNames) as Tool);
}
