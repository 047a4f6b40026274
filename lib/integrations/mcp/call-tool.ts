import type { Tool } from "@modelcontextprotocol/server";
import { isJsonObject, type JsonObject } from "@/lib/base/json/value";
import { log } from "@/lib/base/runtime/log";
import type { McpServer } from "@/lib/db/client";
import type { Agent } from "@/lib/features/access/key-lookup";
import { recordOutcome } from "@/lib/features/approvals/outcome";
import { awaitApproval } from "@/lib/features/approvals/read";
import type { Approval } from "@/lib/features/approvals/record";
import type { GateCall } from "@/lib/gate/call";
import { judgeCall } from "@/lib/gate/judge";
import type { CallVerdict } from "@/lib/gate/verdict";
import { unknownTool } from "./catalog";
import type { ClientState } from "./client-state";
import { Connection, ServerFailure, SessionLost } from "./connection";
import { UNLISTED_HINTS } from "./hints";
import type { LogRelay } from "./logs";
import type { ProgressReport } from "./progress";
import { readsHints } from "./reads-hints";
import { denied, held, lapsed, sessionLost, unanswered, unreachable } from "./refusals";
import { mcpServersOf } from "./servers";
import type { SessionSlot } from "./sessions";

export interface Asker {
  agent: Agent;
  requestId: string;
  waitSeconds: number;
}

export interface ToolRequest extends Asker {
  call: GateCall;
  /** Aborts when the client leaves or cancels. */
  signal: AbortSignal;
  progress: ProgressReport;
  logs: LogRelay;
  /** Lends the client's session with the server, if the client may have one. */
  state: ClientState;
}

export interface Ran {
  tool: Tool;
  /** The server's JSON-RPC response. */
  answer: JsonObject;
  /** What a reviewer changed, for the model. */
  editNote?: string;
}

async function serverOf({ agent, call }: ToolRequest): Promise<McpServer> {
  const servers = await mcpServersOf.recent(agent.key.workspaceId);
  const server = servers.find(({ name }) => name === call.skillName);
  if (!server) throw unknownTool(call.toolName);
  return server;
}

/** The summary never quotes the result. A failure to record does not cost the client its result. */
async function report(
  { agent }: ToolRequest,
  { approval }: CallVerdict,
  failure: string | null,
): Promise<void> {
  if (!approval) return;
  await recordOutcome(agent.key, approval.id, {
    status: failure ? "failed" : "succeeded",
    summary: failure,
  }).catch((error: unknown) => log().warn({ err: error }, "could not record an MCP call's outcome"));
}

async function run(
  request: ToolRequest,
  connection: Connection,
  tool: Tool,
  result: CallVerdict,
): Promise<Ran> {
  const { call, signal, progress, logs } = request;
  if (signal.aborted) await report(request, result, "The client left before the call was sent.");
  signal.throwIfAborted();
  const args = result.verdict === "sanitize" ? (result.sanitized ?? {}) : call.args;
  const editNote = result.reasonCode === "approved_with_edits" ? result.reason : undefined;
  const answer = await connection.call(tool, args, progress.relay, logs).catch(async (error: Error) => {
    const cause = signal.aborted ? "the client left" : error.message;
    await report(request, result, `No result came, and the call may have run: ${cause}.`);
    throw unanswered(call.skillName ?? "", cause, editNote);
  });
  const succeeded = isJsonObject(answer.result) && !answer.result.isError;
  await report(request, result, succeeded ? null : "The tool answered with an error.");
  return { tool, answer, editNote };
}

interface Held {
  result: CallVerdict;
  approval: Approval;
}

/** Connects before it judges, so that no approval or grant is spent on a server that is down. */
async function attempt(
  request: ToolRequest,
  server: McpServer,
  slot?: SessionSlot,
  earlier?: Held,
): Promise<Ran | Held> {
  const { agent, requestId, call, signal } = request;
  const awaited = earlier?.approval;
  const needsHints = await readsHints(agent.key, call.toolName);
  const connection = new Connection(server, signal, slot);
  try {
    const tool = await connection
      .prepare(call.toolName.slice(server.name.length + 1), needsHints, request.logs)
      .catch((failure: ServerFailure) => failure);
    signal.throwIfAborted();
    const isUp = !(tool instanceof ServerFailure);
    const approvalIds = awaited && (isUp || awaited.state === "rejected") ? [awaited.id] : [];
    const annotations = isUp ? ((tool.annotations ?? null) as JsonObject | null) : UNLISTED_HINTS;
    const result = await judgeCall(
      { ...call, annotations },
      {
        agent,
        requestId,
        source: "mcp",
        approvalIds,
        claimRepeats: isUp,
        caller: request,
        serverUnavailable: !isUp,
      },
    );
    if (tool instanceof SessionLost) {
      const denial = result.verdict === "deny" ? denied(result, earlier?.result) : undefined;
      throw sessionLost(server.name, result.approval, denial);
    }
    if (result.verdict !== "deny" && !isUp) throw unreachable(server.name, tool.message, result.approval);
    if (result.verdict === "pending_approval" && result.approval)
      return { result, approval: result.approval };
    if (isUp && ["allow", "audit", "sanitize"].includes(result.verdict))
      return await run(request, connection, tool, result);
    throw denied(result, earlier?.result);
  } finally {
    connection.close();
  }
}

async function judgeAndRun(request: ToolRequest, server: McpServer, slot?: SessionSlot): Promise<Ran> {
  const { agent, waitSeconds, signal, progress } = request;
  const started = performance.now();
  const first = await attempt(request, server, slot);
  if ("answer" in first) return first;

  const { id } = first.approval;
  const secondsLeft = waitSeconds - (performance.now() - started) / 1000;
  const approval = await progress.whileWaiting(
    `Waiting for approval ${id}`,
    awaitApproval(agent.key.workspaceId, id, secondsLeft, request),
  );
  signal.throwIfAborted();
  if (approval.state === "pending") throw held(first.result, approval);
  if (approval.endedReason) throw lapsed(first.result, approval);

  // The server may have been edited or removed during the wait.
  const current = await serverOf(request);
  const second = await request.state.withSession(current, (currentSlot) =>
    attempt(request, current, currentSlot, { ...first, approval }),
  );
  if ("answer" in second) return second;
  throw held(second.result, second.approval);
}

/** Judges a call, waits if it is held, and runs it if it may. Otherwise throws a `Refusal`. */
export async function callTool(request: ToolRequest): Promise<Ran> {
  const server = await serverOf(request);
  // The session stays in use throughout, so that it does not end while a reviewer decides.
  return request.state.withSession(server, (slot) => judgeAndRun(request, server, slot));
}
