import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { api, type Params } from "./api";

/** The live hints that make a query refetch. */
export type Topic = "approvals" | "events" | "config" | "deliveries";

/** A `slow` query waits on another server, so a saved form does not wait for it in turn. */
export function useResource<T>(
  topics: Topic[],
  path: string,
  params: Params = {},
  { slow = false } = {},
): UseQueryResult<T> {
  return useQuery({
    queryKey: [path, params],
    queryFn: () => api.get<T>(path, params),
    meta: { topics, slow },
  });
}
