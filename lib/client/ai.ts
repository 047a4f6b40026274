import { RequestError } from "./errors";
import type { Gate } from "./guard";
import { mergeOptions, type CallOptions } from "./options";
import { runOrExplain } from "./run-or-explain";

interface Execution {
  toolCallId: string;
  abortSignal?: AbortSignal;
}

interface AiTool {
  execute?: (input: unknown, execution: Execution) => unknown;
  toModelOutput?: (result: { output: unknown }) => unknown;
}

function isRefusal(output: unknown): output is { holdpoint_refusal: string } {
  return typeof output === "object" && output !== null && "holdpoint_refusal" in output;
}

/** A tool that streams gives its final result last. */
async function finalResult(output: unknown): Promise<unknown> {
  if (typeof output !== "object" || output === null || !(Symbol.asyncIterator in output)) return output;
  let last: unknown;
  for await (last of output as AsyncIterable<unknown>);
  return last;
}

function guardTool(gate: Gate<CallOptions>, name: string, tool: AiTool, options?: CallOptions): AiTool {
  const { execute, toModelOutput } = tool;
  if (!execute)
    throw new RequestError(`The tool "${name}" has no execute function, so it cannot be guarded.`);
  return {
    ...tool,
    execute: (input, execution) => {
      const run = (judged: unknown): Promise<unknown> => finalResult(execute.call(tool, judged, execution));
      const perCall = { callId: execution.toolCallId, signal: execution.abortSignal };
      return runOrExplain(gate, name, input, run, mergeOptions(options, perCall), (text) => ({
        holdpoint_refusal: text,
      }));
    },
    toModelOutput:
      toModelOutput &&
      ((result) =>
        isRefusal(result.output) ? { type: "json", value: result.output } : toModelOutput.call(tool, result)),
  };
}

/** Guards a Vercel AI SDK tool set. A refused call's result is `{ holdpoint_refusal: "…" }`. */
export function guardAiTools<Tools extends Record<string, object>>(
  gate: Gate<CallOptions>,
  tools: Tools,
  options?: CallOptions,
): Tools {
  return Object.fromEntries(
    Object.entries(tools).map(([name, tool]) => [name, guardTool(gate, name, tool, options)]),
  ) as Tools;
}
