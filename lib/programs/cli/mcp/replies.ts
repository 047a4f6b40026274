import { isJsonObject, type JsonObject, type JsonValue } from "@/lib/base/json/value";
import {
  DeadlineError,
  DeniedError,
  ExpiredError,
  refusalText,
  RejectedError,
  whyHeld,
  type Hold,
  type HoldpointError,
} from "@/lib/client/errors";
import { editNoteBlocks } from "@/lib/integrations/mcp/edit-note";
import { objectAt, type ToolCall } from "./read-line";

function explain(error: HoldpointError): string {
  if (error instanceof DeniedError) return `firewall deny: ${error.reason}`;
  if (error instanceof RejectedError) return `firewall deny: ${error.message}${whyHeld(error)}`;
  if (error instanceof ExpiredError)
    return `firewall deny: ${error.message} Repeat the call to ask again.${whyHeld(error)}`;
  if (!(error instanceof DeadlineError && error.approvalId)) return refusalText(error);
  return `firewall hold: the call has not run and awaits approval ${error.approvalId}. A reviewer can decide at ${error.approvalUrl}. Repeat the call with the same arguments: once approved, it runs once.${whyHeld(error)}`;
}

export function refusedCall({ id, params }: ToolCall, error: HoldpointError): JsonObject {
  // From the 2026 revision on, each request names its revision and each result its type.
  const typed = "io.modelcontextprotocol/protocolVersion" in objectAt(params, "_meta");
  const content = [{ type: "text", text: explain(error) }];
  return { jsonrpc: "2.0", id, result: { content, isError: true, ...(typed && { resultType: "complete" }) } };
}

/** The server's reply to an edited call. The note comes last, so that the tool's own content keeps its place. */
export function withNote(reply: JsonObject, note: string): JsonObject {
  const { error, result } = reply;
  if (isJsonObject(error)) return { ...reply, error: { ...error, message: `${error.message}\n${note}` } };
  if (!isJsonObject(result) || (result.resultType ?? "complete") !== "complete") return reply;
  const content = [...(Array.isArray(result.content) ? result.content : []), ...editNoteBlocks(note, result)];
  return { ...reply, result: { ...result, content } };
}

export function refusedLine(id: JsonValue, code: number, problem: string): JsonObject {
  return { jsonrpc: "2.0", id, error: { code, message: `Holdpoint did not pass this on: ${problem}.` } };
}

export function stillWaiting(progressToken: JsonValue, count: number, hold: Hold): JsonObject {
  // Progress must rise, so this stays below what the tool itself will report.
  const params = { progressToken, progress: count / 1e6, message: `Waiting for approval at ${hold.url}` };
  return { jsonrpc: "2.0", method: "notifications/progress", params };
}
