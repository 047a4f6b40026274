import { RequestError } from "./errors";
import type { Gate } from "./guard";
import { mergeOptions, type CallOptions } from "./options";
import { runOrExplain } from "./run-or-explain";

interface Details {
  toolCall?: { callId: string };
  signal?: AbortSignal;
}

interface AgentTool {
  type: string;
  name: string;
  invoke?: (context: unknown, input: string, details?: Details) => Promise<unknown>;
}

function guardTool(gate: Gate<CallOptions>, tool: AgentTool, options?: CallOptions): AgentTool {
  const { invoke, name } = tool;
  if (tool.type !== "function" || !invoke)
    throw new RequestError(`The tool "${name}" is not a function tool, so it cannot be guarded.`);
  return {
    ...tool,
    // The model's JSON text is judged and passed on as text, so nothing is lost in between.
    invoke: (context, input, details) => {
      const run = (judged: string): Promise<unknown> => invoke.call(tool, context, judged, details);
      const perCall = { callId: details?.toolCall?.callId, signal: details?.signal };
      return runOrExplain(gate, name, input, run, mergeOptions(options, perCall), (text) => text);
    },
  };
}

/** Guards function tools of the OpenAI Agents SDK. A refused call's result is a sentence saying why. */
export function guardAgentTools<Tool extends { type: string; name: string }>(
  gate: Gate<CallOptions>,
  tools: Tool[],
  options?: CallOptions,
): Tool[] {
  return tools.map((tool) => guardTool(gate, tool, options) as Tool);
}
