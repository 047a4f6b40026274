import { passesUnchanged, type InputSchema } from "./ai-schema";
import { RequestError } from "./errors";
import type { Gate } from "./guard";
import type { CallOptions } from "./options";
import { ToolSetGate, type ModelCall, type ToolSetOptions } from "./tool-set-gate";

interface Execution {
  toolCallId: string;
  abortSignal?: AbortSignal;
}

interface ModelOutput {
  type: string;
  value?: unknown;
}

interface Edited {
  holdpoint_edit: string;
  result: unknown;
}

interface AiTool {
  inputSchema?: InputSchema;
  execute?: (input: unknown, execution: Execution) => unknown;
  needsApproval?: boolean | ((input: unknown, execution: Execution) => boolean | PromiseLike<boolean>);
  toModelOutput?: (result: { output: unknown }) => ModelOutput | PromiseLike<ModelOutput>;
}

function isRefusal(output: unknown): output is { holdpoint_refusal: string } {
  return typeof output === "object" && output !== null && "holdpoint_refusal" in output;
}

function isEdited(output: unknown): output is Edited {
  return typeof output === "object" && output !== null && "holdpoint_edit" in output;
}

/** The note is kept in the result, so that it lasts as long as the conversation does. */
async function withNote(running: Promise<unknown>, note: string, signal?: AbortSignal): Promise<Edited> {
  try {
    return { holdpoint_edit: note, result: (await running) ?? null };
  } catch (cause) {
    if (signal?.aborted) throw cause;
    // The model is given an error's message.
    throw new Error(`${note}\n${cause instanceof Error ? cause.message : String(cause)}`, { cause });
  }
}

function notedOutput({ type, value, ...rest }: ModelOutput, note: string): ModelOutput {
  if (type === "content")
    return { ...rest, type, value: [{ type: "text", text: note }, ...(value as unknown[])] };
  const isText = type === "text" || type === "error-text";
  return { ...rest, type, value: isText ? `${note}\n${value}` : { holdpoint_edit: note, result: value } };
}

/** A tool that streams gives its final result last. */
async function finalResult(output: unknown): Promise<unknown> {
  if (typeof output !== "object" || output === null || !(Symbol.asyncIterator in output)) return output;
  let last: unknown;
  for await (last of output as AsyncIterable<unknown>);
  return last;
}

function guardTool(gate: ToolSetGate, name: string, tool: AiTool): AiTool {
  const { execute, needsApproval, toModelOutput } = tool;
  if (!execute)
    throw new RequestError(`The tool "${name}" has no execute function, so it cannot be guarded.`);
  // The AI SDK parses the input before `execute`, so an edit skips the schema and has to be checked here.
  // A schema that transforms the input cannot check its own output, and no edit is offered then.
  const fits = (input: unknown): Promise<boolean> => passesUnchanged(tool.inputSchema, input);
  const callOf = (args: unknown, { toolCallId }: Execution): ModelCall => ({
    name,
    args,
    id: toolCallId,
    isEditable: () => fits(args),
  });
  return {
    ...tool,
    execute: (input, execution) => {
      const call = { ...callOf(input, execution), signal: execution.abortSignal };
      return gate.run(call, {
        run: (judged) => finalResult(execute.call(tool, judged, execution)),
        refused: (text) => ({ holdpoint_refusal: text }),
        fits,
        edited: (running, note) => withNote(running, note, call.signal),
      });
    },
    needsApproval: gate.interrupts
      ? async (input, execution) => {
          const own =
            typeof needsApproval === "function"
              ? await needsApproval.call(tool, input, execution)
              : needsApproval;
          return own || gate.isHeld(callOf(input, execution));
        }
      : needsApproval,
    toModelOutput:
      toModelOutput &&
      ((result) => {
        const { output } = result;
        if (isRefusal(output)) return { type: "json", value: output };
        if (!isEdited(output)) return toModelOutput.call(tool, result);
        const own = toModelOutput.call(tool, { ...result, output: output.result });
        return Promise.resolve(own).then((converted) => notedOutput(converted, output.holdpoint_edit));
      }),
  };
}

/**
 * Guards a Vercel AI SDK tool set. A refused call's result is `{ holdpoint_refusal: "…" }`, and that of a call which
 * a reviewer edited is `{ holdpoint_edit: "…", result }`.
 */
export function guardAiTools<Tools extends Record<string, object>>(
  gate: Gate<CallOptions>,
  tools: Tools,
  options?: ToolSetOptions,
): Tools {
  const setGate = new ToolSetGate(gate, options);
  return Object.fromEntries(
    Object.entries(tools).map(([name, tool]) => [name, guardTool(setGate, name, tool)]),
  ) as Tools;
}
