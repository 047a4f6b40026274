// A lost connection is known only by the words of pg's error.
import { once } from "node:events";
import { createServer, type AddressInfo, type Socket } from "node:net";
import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { PrismaClient } from "@/generated/postgresql/client/client";
import { isDatabaseFailure } from "./failure";

/** AuthenticationOk, then ReadyForQuery. */
const WELCOME = Buffer.from("R\0\0\0\x08\0\0\0\0Z\0\0\0\x05I", "latin1");

const silent = () => {};
const silentAtQuery = (socket: Socket) => socket.once("data", () => socket.write(WELCOME));
const goneAtQuery = (socket: Socket) =>
  socket.once("data", () => socket.once("data", () => socket.end()).write(WELCOME));

async function serverThatIs(behave: (socket: Socket) => void): Promise<pg.ClientConfig> {
  const server = createServer((socket) => behave(socket.on("error", () => {}).resume()));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const { port } = server.address() as AddressInfo;
  return { host: "127.0.0.1", port, user: "test", ssl: false };
}

test.for([
  ["never answers", silent, { connectionTimeoutMillis: 20 }],
  ["does not answer a query", silentAtQuery, { query_timeout: 20 }],
  ["hangs up on a query", goneAtQuery, {}],
] as const)("a server that %s is a database failure through Prisma", async ([, behave, limits]) => {
  const prisma = new PrismaClient({ adapter: new PrismaPg({ ...(await serverThatIs(behave)), ...limits }) });
  onTestFinished(() => prisma.$disconnect());
  await expect(prisma.workspace.count()).rejects.toSatisfy(isDatabaseFailure);
});

test("so is a query on a broken or closed connection", async () => {
  const options = await serverThatIs(goneAtQuery);
  const [broken, closed] = [new pg.Client(options).on("error", () => {}), new pg.Client(options)];
  await Promise.all([broken.connect(), closed.connect()]);
  await Promise.allSettled([broken.query("SELECT 1"), closed.end()]);
  for (const client of [broken, closed])
    await expect(client.query("SELECT 1")).rejects.toSatisfy(isDatabaseFailure);
});

test("so is a wait for a full pool", async () => {
  const pool = new pg.Pool({ ...(await serverThatIs(silentAtQuery)), max: 1 });
  const taken = await pool.connect();
  onTestFinished(() => taken.release(true));
  pool.options.connectionTimeoutMillis = 20;
  await expect(pool.connect()).rejects.toSatisfy(isDatabaseFailure);
});
