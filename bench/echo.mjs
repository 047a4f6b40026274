// The yardstick: a bare node:http server that parses JSON and sends it back.
import { createServer } from "node:http";

const server = createServer((request, response) => {
  const chunks = [];
  request.on("data", (chunk) => chunks.push(chunk));
  request.on("end", () => {
    response.setHeader("Content-Type", "application/json");
    response.end(JSON.stringify(JSON.parse(Buffer.concat(chunks))));
  });
}).listen(0, "127.0.0.1", () => process.send(server.address().port));
