import { useInfiniteQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { api, type Params } from "./api";
import type { Topic } from "./use-resource";

export interface PagedList<T> {
  /** Undefined until the first page is here. */
  data: T[] | undefined;
  error: Error | null;
  hasMore: boolean;
  loadingMore: boolean;
  loadMore: () => void;
  refetch: () => unknown;
}

export function usePagedList<T>(
  topics: Topic[],
  path: string,
  params: Params = {},
  options: { refetchOnMount?: boolean } = {},
): PagedList<T> {
  const query = useInfiniteQuery({
    queryKey: [path, params, "pages"],
    queryFn: ({ pageParam }) =>
      api.get<{ data: T[]; next_cursor: string | null }>(path, { ...params, cursor: pageParam }),
    initialPageParam: "",
    getNextPageParam: (page) => page.next_cursor,
    meta: { topics },
    ...options,
  });
  return {
    data: useMemo(() => query.data?.pages.flatMap((page) => page.data), [query.data]),
    error: query.error,
    hasMore: query.hasNextPage,
    loadingMore: query.isFetchingNextPage,
    loadMore: () => void query.fetchNextPage(),
    refetch: query.refetch,
  };
}
