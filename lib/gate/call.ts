import { z } from "zod";
import { JsonError } from "@/lib/base/json/parse";
import { ExactNumber, isJsonObject, type JsonObject, type JsonValue } from "@/lib/base/json/value";
import { TooManyValues } from "@/lib/base/json/value-limit";
import { stringifyJson } from "@/lib/base/json/write";
import { invalid } from "@/lib/base/wire/error";
import { exactNameField, optionalReference, proseField } from "@/lib/base/wire/fields";
import { readArguments } from "@/lib/engine/arguments";
import type { Call } from "@/lib/engine/types";

/** A call with its provenance, whichever way it came in. */
export interface GateCall extends Call {
  conversationId: string | null;
  agentRunId: string | null;
  agentId: string | null;
  callId: string | null;
  costCents: number | null;
  justification: string | null;
  /** The caller will run the arguments that it is given, so a reviewer may change them. */
  acceptsEdits?: boolean;
}

export const centsField = z.preprocess(
  (cost) => (cost instanceof ExactNumber ? Number(String(cost)) : cost),
  z.number().min(0).max(1e12),
);

export const MAX_CONTEXT_BYTES = 4096;

const callFields = z.looseObject({
  tool_name: exactNameField.min(1, "must not be empty"),
  arguments: z.unknown().optional().describe("A JSON object, or a string that holds one."),
  args: z.unknown().optional().describe("Another name for arguments."),
  request_id: optionalReference,
  conversation_id: optionalReference,
  agent_run_id: optionalReference,
  agent_id: optionalReference,
  call_id: optionalReference,
  skill_name: exactNameField.nullish(),
  cost_cents: centsField.nullish(),
  justification: proseField,
  call_context: z
    .unknown()
    .optional()
    .describe(
      "An object of up to 4 KiB, which the reviewer sees and the approval is bound to. Anything else is ignored.",
    ),
  annotations: z
    .unknown()
    .optional()
    .describe("An MCP tool's hints, as an object. Anything else is ignored."),
  accepts_edits: z
    .unknown()
    .optional()
    .describe("`true` if you run the `arguments` of a `sanitize` reply, so that a reviewer may change them."),
});

const squeeze = (name: string): string => name.toLowerCase().replace(/[_-]/g, "");
/** Version 0.1.0 ignored every spelling of these three, so callers may be sending one. */
const FIELD_NAMES = new Set(
  Object.keys(callFields.omit({ call_context: true, annotations: true, accepts_edits: true }).shape).map(
    squeeze,
  ),
);

/** Other fields are ignored, unless they look like a slip: misnamed arguments would be judged as none. */
export const callSchema = callFields.superRefine((call, context) => {
  const hasArguments = call.arguments !== undefined || call.args !== undefined;
  const keys = Object.keys(call).filter(
    (name) => !Object.hasOwn(callFields.shape, name) && (!hasArguments || FIELD_NAMES.has(squeeze(name))),
  );
  if (keys.length > 0) context.addIssue({ code: "unrecognized_keys", keys, input: call });
});

function argumentsOf(input: z.output<typeof callSchema>): JsonValue {
  if (input.arguments !== undefined && input.args !== undefined)
    throw invalid("Send arguments or args, not both.");
  try {
    return readArguments((input.arguments ?? input.args) as JsonValue | undefined);
  } catch (error) {
    const isRefused = error instanceof JsonError || error instanceof TooManyValues;
    throw isRefused ? invalid(`arguments: ${error.message}.`) : error;
  }
}

function contextOf({ call_context: context }: z.output<typeof callSchema>): JsonObject | null {
  if (!isJsonObject(context)) return null;
  const text = stringifyJson(context);
  const bytes = Buffer.byteLength(text);
  if (bytes > MAX_CONTEXT_BYTES)
    throw invalid(`call_context: must be at most ${MAX_CONTEXT_BYTES} bytes as JSON, and is ${bytes}.`);
  return text === "{}" ? null : context;
}

export function toCall(input: z.output<typeof callSchema>): GateCall {
  return {
    toolName: input.tool_name,
    skillName: input.skill_name || null,
    stage: "mcp",
    args: argumentsOf(input),
    conversationId: input.conversation_id,
    agentRunId: input.agent_run_id,
    agentId: input.agent_id,
    callId: input.call_id,
    costCents: input.cost_cents ?? null,
    justification: input.justification,
    context: contextOf(input),
    annotations: isJsonObject(input.annotations) ? input.annotations : null,
    acceptsEdits: input.accepts_edits === true,
  };
}
