import DataLoader from "dataloader";
import { db, type Db } from "./client";

/** Lets the reads of one turn of the event loop share a query. Nothing is cached, and the query begins after each was asked. */
export function sharedRead<Row>(
  select: (db: Db, ids: readonly string[]) => Promise<Row[]>,
  idOf: (row: Row) => string,
): (id: string) => Promise<Row | undefined> {
  const loader = new DataLoader<string, Row | undefined>(
    async (ids) => {
      const rows = new Map((await select(db(), ids)).map((row) => [idOf(row), row]));
      return ids.map((id) => rows.get(id));
    },
    { cache: false, maxBatchSize: 256, batchScheduleFn: setImmediate },
  );
  return (id) => loader.load(id);
}
