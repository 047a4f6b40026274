// What the relay adds to the first text token of a local upstream, and its memory over a long stream.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { Readable } from "node:stream";
import { startServer } from "../e2e/support/server";
import { createWorkspace } from "../e2e/support/workspace";
import { residentMib } from "./memory";
import { percentile } from "./statistics";

const frame = (delta: object): string =>
  `data: ${JSON.stringify({ id: "chatcmpl-1", object: "chat.completion.chunk", choices: [{ index: 0, delta }] })}\n\n`;
const PIECE = frame({ content: "word ".repeat(30) }).repeat(40);

function* answer(bytes: number): Generator<string> {
  yield frame({ role: "assistant" }) + frame({ content: "first" });
  for (let sent = 0; sent < bytes; sent += PIECE.length) yield PIECE;
  yield "data: [DONE]\n\n";
}

export async function measure(): Promise<void> {
  let answerBytes = 0;
  const upstream = createServer((request, response) => {
    request
      .resume()
      .on("end", () =>
        Readable.from(answer(answerBytes)).pipe(
          response.writeHead(200, { "content-type": "text/event-stream" }),
        ),
      );
  });
  await once(upstream.listen(0, "127.0.0.1"), "listening");
  const upstreamUrl = `http://127.0.0.1:${(upstream.address() as AddressInfo).port}`;
  const server = await startServer();
  try {
    const workspace = await createWorkspace(server, { starter: true });
    await workspace.admin.post("upstreams", { name: "local", base_url: `${upstreamUrl}/v1` });
    const { headers } = await workspace.addAgent({ scopes: ["relay"] });
    const body = JSON.stringify({
      model: "any",
      stream: true,
      messages: [{ role: "user", content: "word ".repeat(800) }],
    });
    const ask = async (url: string): Promise<AsyncIterable<Uint8Array>> => {
      const response = await fetch(`${url}/v1/chat/completions`, { method: "POST", headers, body });
      if (!response.ok || !response.body) throw new Error(await response.text());
      return response.body.values();
    };
    const firstTokenMs = async (url: string): Promise<number> => {
      const started = performance.now();
      let took = NaN;
      for await (const piece of await ask(url))
        if (Buffer.from(piece).includes("first")) took = performance.now() - started;
      return took;
    };

    const direct: number[] = [];
    const relayed: number[] = [];
    for (let round = 0; round < 1000; round++) {
      direct.push(await firstTokenMs(upstreamUrl));
      relayed.push(await firstTokenMs(server.url));
    }
    const [directMs, relayedMs] = [percentile(direct, 50), percentile(relayed, 50)];
    console.log(
      `First token, median: ${directMs.toFixed(2)} ms direct, ${relayedMs.toFixed(2)} ms relayed; ${(relayedMs - directMs).toFixed(2)} ms added`,
    );

    for (const megabytes of [100, 500]) {
      answerBytes = megabytes * 1e6;
      const samples: number[] = [];
      let received = 0;
      for await (const piece of await ask(server.url)) {
        if ((received += piece.length) >= (samples.length * answerBytes) / 10)
          samples.push(Math.round(residentMib(server.pid())));
      }
      console.log(
        `Resident MiB at each tenth of a ${Math.round(received / 1e6)} MB stream: ${samples.join(" ")}`,
      );
    }
  } finally {
    upstream.close();
    await server.stop();
  }
}
