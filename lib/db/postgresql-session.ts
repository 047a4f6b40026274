// Gives each pooled connection its timeouts and schema. They cannot be sent on connecting, which PgBouncer refuses.
import pg from "pg";

type Query = pg.QueryConfig;
type Callback = (error: unknown, result?: pg.QueryResult) => void;

/** A pooler greets its clients with a process id of its own making. */
export async function isBehindPooler(client: pg.ClientBase): Promise<boolean> {
  const { rows } = await client.query<{ id: number }>("SELECT pg_backend_pid() AS id");
  return rows[0]?.id !== (client as pg.ClientBase & { processID: number }).processID;
}

/** Prisma opens its transactions with a bare BEGIN. Its other queries come from the pool, with a callback. */
function beginEachTransactionWith(client: pg.ClientBase, begin: string): void {
  const send: (query: Query) => Promise<pg.QueryResult> = client.query.bind(client);
  // After an error the pool closes the connection, which rolls back.
  const inOwnTransaction = async (query: Query): Promise<pg.QueryResult> => {
    await send({ text: begin });
    const result = await send(query);
    await send({ text: "COMMIT" });
    return result;
  };
  const query = (query: Query, _values?: unknown, callback?: Callback): Promise<unknown> =>
    callback
      ? inOwnTransaction(query).then((result) => callback(null, result), callback)
      : send(query.text === "BEGIN" ? { text: begin } : query);
  Object.assign(client, { query });
}

/**
 * A pooler does not tell its mode. In transaction mode, a session's settings would miss our next transaction and
 * reach other programs'. So behind any pooler they are made anew in each transaction.
 */
export async function applySettings(
  client: pg.ClientBase,
  schema: string,
  timeoutsMs: Record<string, number>,
): Promise<void> {
  const settings = Object.entries({ ...timeoutsMs, search_path: pg.escapeIdentifier(schema) });
  const set = (scope: string): string =>
    settings.map(([name, value]) => `SET ${scope} ${name} TO ${value}`).join("; ");
  if (await isBehindPooler(client)) beginEachTransactionWith(client, `BEGIN; ${set("LOCAL")}`);
  else await client.query(set("SESSION"));
}
