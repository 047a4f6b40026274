import { useQueryClient, type Query, type QueryClient } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { shareStream } from "./share-stream";

const EVERYTHING = "open";
const PAUSE_MS = 100;

/** One round of refetches at a time, however fast the hints come, and always one after the last. */
function createRefetcher(client: QueryClient): (hint: string) => Promise<void> {
  let due = new Set<string>();
  let running = false;
  return async (hint) => {
    due.add(hint);
    if (running) return;
    running = true;
    while (due.size > 0) {
      const hints = due;
      due = new Set();
      const predicate = ({ meta }: Query): boolean =>
        hints.has(EVERYTHING) || ((meta?.topics ?? []) as string[]).some((topic) => hints.has(topic));
      // A first load that is under way may predate the hint, and invalidating does not restart it.
      await client.refetchQueries({ predicate, fetchStatus: "fetching" }, { cancelRefetch: false });
      await client.invalidateQueries({ predicate });
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    }
    running = false;
  };
}

/** Keeps every query fresh. Returns false while the connection is lost. */
export function useLive(workspaceId: number): boolean {
  const client = useQueryClient();
  const [connected, setConnected] = useState(true);

  useEffect(() => {
    const refetch = createRefetcher(client);
    return shareStream(workspaceId, (hint) => {
      setConnected(hint !== "lost");
      // The stream also ends with the session or the membership, which this query then finds out.
      if (hint === "lost") void client.invalidateQueries({ queryKey: ["/api/me"] });
      else if (hint !== "ping") void refetch(hint);
    });
  }, [client, workspaceId]);
  return connected;
}
