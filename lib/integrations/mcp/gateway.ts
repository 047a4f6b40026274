import { randomUUID } from "node:crypto";
import {
  createMcpHandler,
  ProtocolError,
  Server,
  SERVER_INFO_META_KEY,
  type CallToolResult,
  type ServerContext,
  type ServerOptions,
} from "@modelcontextprotocol/server";
import { isJsonObject, type JsonObject } from "@/lib/base/json/value";
import { stringifyJson } from "@/lib/base/json/write";
import { invalid } from "@/lib/base/wire/error";
import { validate } from "@/lib/base/wire/validate";
import { callSchema, toCall, type GateCall } from "@/lib/gate/call";
import { parseBody, readBytes } from "@/lib/http/body";
import { toApiError } from "@/lib/http/reply";
import { callTool, type Asker, type Ran } from "./call-tool";
import { Cancellation, SESSION_HEADER } from "./cancellation";
import { findTool, listAllTools } from "./catalog";
import { ClientState, CONVERSATION_HEADER } from "./client-state";
import { editNoteBlocks } from "./edit-note";
import { ExactNumbers } from "./exact-numbers";
import { IDENTITY } from "./identity";
import { gatherInstructions } from "./instructions";
import { LogRelay } from "./logs";
import type { Spelling } from "./names";
import { ProgressReport } from "./progress";
import { Refusal } from "./refusals";
import { Resources, serversPassingResources } from "./resources";
import { MAX_MESSAGE_BYTES } from "./tap-response";

interface Exchange extends Asker {
  request: Request;
  /** As the client wrote it. The SDK's copy may lack keys such as `__proto__`. */
  message: JsonObject;
  params: JsonObject;
  numbers: ExactNumbers;
  state: ClientState;
  spelling: Spelling;
}

function gateCallOf(
  serverName: string,
  toolName: string,
  { request: { headers }, params }: Exchange,
): GateCall {
  return toCall(
    validate(callSchema, {
      tool_name: `${serverName}.${toolName}`,
      skill_name: serverName,
      arguments: params.arguments,
      accepts_edits: true,
      conversation_id: headers.get(CONVERSATION_HEADER),
      agent_run_id: headers.get("X-Holdpoint-Run-Id"),
      agent_id: headers.get("X-Holdpoint-Agent-Id"),
    }),
  );
}

function passOn(server: Server, { tool, answer, editNote }: Ran, numbers: ExactNumbers): CallToolResult {
  if (isJsonObject(answer.error)) {
    const { code, message, data } = numbers.wrap(answer.error) as JsonObject;
    throw new ProtocolError(code as number, (editNote ? `${message}\n${editNote}` : message) as string, data);
  }
  const { resultType: _resultType, ...result } = answer.result as JsonObject;
  if (isJsonObject(result._meta)) delete result._meta[SERVER_INFO_META_KEY];
  // The protocol's own numbers, such as a priority, must stay numbers for the SDK to accept them.
  const content = JSON.parse(stringifyJson(result.content ?? [])) as CallToolResult["content"];
  const exact = numbers.wrap({ ...result, content: [] }) as CallToolResult;
  const projected = server.projectCallToolResult({ ...exact, content }, tool.outputSchema);
  // Last, so that the tool's own content keeps its place.
  return editNote
    ? { ...projected, content: [...projected.content, ...editNoteBlocks(editNote, projected)] }
    : projected;
}

async function answerCall(
  server: Server,
  exchange: Exchange,
  toolName: string,
  { mcpReq }: ServerContext,
): Promise<CallToolResult> {
  const { agent, request, requestId, message, numbers, state } = exchange;
  const { signal } = mcpReq;
  const hangUp = (): void => void server.close();
  const stopWatching = new Cancellation(agent.key.id, request.headers, message.id).watch(hangUp);
  if (request.signal.aborted) hangUp();
  try {
    const tool = await findTool(agent.key.workspaceId, { signal, state }, toolName);
    const call = gateCallOf(tool.server.name, tool.name, exchange);
    const logs = new LogRelay(mcpReq, state.logLevel);
    const ran = await callTool({ ...exchange, call, signal, logs, progress: new ProgressReport(mcpReq) });
    return passOn(server, ran, numbers);
  } catch (error) {
    if (error instanceof ProtocolError || signal.aborted) throw error;
    const text =
      error instanceof Refusal ? error.message : `firewall error: ${toApiError(error, requestId).message}`;
    return { isError: true, content: [{ type: "text", text }] };
  } finally {
    stopWatching();
  }
}

const TOOLS_ONLY = { tools: {}, logging: {} };
const WITH_RESOURCES = { ...TOOLS_ONLY, resources: {}, prompts: {} };

/** Only a handshake shows these. Other requests get an answer even if no server passes resources any more. */
async function optionsFor({ agent, request, message, spelling }: Exchange): Promise<ServerOptions> {
  if (message.method !== "initialize" && message.method !== "server/discover")
    return { capabilities: WITH_RESOURCES };
  const { workspaceId } = agent.key;
  return {
    capabilities: (await serversPassingResources(workspaceId)).length > 0 ? WITH_RESOURCES : TOOLS_ONLY,
    instructions: await gatherInstructions(workspaceId, request.signal, spelling),
  };
}

/** Keeps an internal error's own words from the client. */
function forClient<T>({ requestId }: Exchange, answer: Promise<T>): Promise<T> {
  return answer.catch((error: unknown) => {
    throw error instanceof ProtocolError ? error : toApiError(error, requestId);
  });
}

function offerResources(server: Server, exchange: Exchange): void {
  const { agent, state, spelling } = exchange;
  const using = <T>({ mcpReq: { signal } }: ServerContext, use: (all: Resources) => Promise<T>): Promise<T> =>
    forClient(
      exchange,
      serversPassingResources(agent.key.workspaceId).then((servers) =>
        use(new Resources(servers, { signal, state })),
      ),
    );
  server.setRequestHandler("resources/list", async (_request, context) => ({
    resources: await using(context, (all) => all.list()),
  }));
  server.setRequestHandler("resources/templates/list", async (_request, context) => ({
    resourceTemplates: await using(context, (all) => all.listTemplates()),
  }));
  server.setRequestHandler("resources/read", ({ params }, context) =>
    using(context, (all) => all.read(params.uri)),
  );
  server.setRequestHandler("prompts/list", async (_request, context) => ({
    prompts: await using(context, (all) => all.listPrompts(spelling)),
  }));
  server.setRequestHandler("prompts/get", ({ params }, context) =>
    using(context, (all) => all.getPrompt(params.name, params.arguments)),
  );
}

function serverFor(exchange: Exchange, options: ServerOptions): Server {
  const { agent, state, spelling } = exchange;
  const server = new Server(IDENTITY, options);
  server.setRequestHandler("tools/list", async (_request, { mcpReq: { signal } }) => ({
    tools: await forClient(exchange, listAllTools(agent.key.workspaceId, { signal, state }, spelling)),
  }));
  server.setRequestHandler("tools/call", ({ params }, context) =>
    answerCall(server, exchange, params.name, context),
  );
  server.setRequestHandler("logging/setLevel", ({ params }) => {
    state.logLevel = params.level;
    return {};
  });
  if (options.capabilities?.resources) offerResources(server, exchange);
  return server;
}

/** Answers one message, of the 2025 or the 2026 revision. */
export async function serveMcp(request: Request, asker: Asker, spelling: Spelling): Promise<Response> {
  const message = parseBody(await readBytes(request, MAX_MESSAGE_BYTES));
  if (!isJsonObject(message))
    throw invalid("Send one JSON-RPC message in each request. Batches are refused.");
  const params = isJsonObject(message.params) ? message.params : {};
  if (message.method === "notifications/cancelled")
    await new Cancellation(asker.agent.key.id, request.headers, params.requestId).send();

  const isCall = message.method === "tools/call";
  const state = new ClientState(asker.agent.key.id, request.headers);
  const exchange = { ...asker, request, message, params, state, spelling, numbers: new ExactNumbers() };
  const options = await optionsFor(exchange);
  // A call is always a stream, whose keep-alives carry a long wait through proxies.
  const handler = createMcpHandler(() => serverFor(exchange, options), {
    responseMode: isCall ? "sse" : "auto",
  });
  const response = await handler.fetch(request, { parsedBody: message });
  // Any instance accepts any session id. It tells apart the clients that share a key.
  if (message.method === "initialize") response.headers.set(SESSION_HEADER, randomUUID());
  return isCall
    ? new Response(response.body?.pipeThrough(exchange.numbers.unwrapping()), response)
    : response;
}
