import DataLoader from "dataloader";
import { db, type Db } from "./client";

/**
 * Lets a workspace's reads in one turn of the event loop share a query. Nothing is cached, and the query begins
 * after each was asked.
 */
export function sharedRead<Row>(
  select: (db: Db, workspaceId: number, ids: readonly string[]) => Promise<Row[]>,
  idOf: (row: Row) => string,
): (workspaceId: number, id: string) => Promise<Row | undefined> {
  const loaders = new Map<number, DataLoader<string, Row | undefined>>();
  const newLoader = (workspaceId: number): DataLoader<string, Row | undefined> =>
    new DataLoader(
      async (ids) => {
        const rows = new Map((await select(db(), workspaceId, ids)).map((row) => [idOf(row), row]));
        return ids.map((id) => rows.get(id));
      },
      { cache: false, maxBatchSize: 256, batchScheduleFn: setImmediate },
    );
  return (workspaceId, id) => {
    const loader = loaders.get(workspaceId) ?? newLoader(workspaceId);
    loaders.set(workspaceId, loader);
    return loader.load(id);
  };
}
