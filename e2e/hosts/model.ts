import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import type { Json } from "../support/api";
import { PROTOCOLS, type ToolCall } from "./model-protocols";

/** A call that the model makes, or a function that makes it from the result of the one before. */
export type Turn = ToolCall | ((previous: string) => Promise<ToolCall>);

/** A local model that makes these calls, one a turn, in whichever protocol it is asked. */
export async function startModel(turns: Turn[]) {
  const model = { url: "", results: [] as string[], conversation: "", stop: () => {} };

  const server = createServer(async (request, response) => {
    const protocol = PROTOCOLS.find(({ path }) => path.test(request.url));
    if (!protocol) return response.writeHead(404).end("{}");
    const body: Json = await json(request);
    // Hosts also ask for titles and summaries, and offer no tools then.
    const offersTools = body.tools?.length > 0;
    if (offersTools) model.results = protocol.results(body).map((result) => JSON.stringify(result));
    if (offersTools) model.conversation = JSON.stringify(body);
    const turn = offersTools ? turns[model.results.length] : undefined;
    const call = typeof turn === "function" ? await turn(model.results.at(-1)) : turn;
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const event of protocol.answer(call, `call_${model.results.length + 1}`))
      response.write(`${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`);
    response.end();
  });

  await once(server.listen(0, "127.0.0.1"), "listening");
  model.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  model.stop = () => server.close().closeAllConnections();
  return model;
}
