import { keepPreviousData, useQuery, type UseQueryResult } from "@tanstack/react-query";
import { api } from "@/components/data/api";
import type { JsonValue } from "@/lib/base/json/value";
import { stringifyJson } from "@/lib/base/json/write";

const TYPING_PAUSE_MS = 200;

/** A POST that stores nothing, sent again when its body or the policy changes. A null body sends nothing. */
export function usePreview<T>(path: string, body: object | null): UseQueryResult<T> {
  return useQuery({
    queryKey: [path, stringifyJson(body as JsonValue)],
    queryFn: async ({ signal }) => {
      await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE_MS));
      signal.throwIfAborted();
      return api.post<T>(path, body ?? {});
    },
    enabled: body !== null,
    placeholderData: keepPreviousData,
    gcTime: 0,
    meta: { topics: ["config"] },
  });
}
