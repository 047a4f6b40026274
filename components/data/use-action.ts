import { notifyManager, useMutation, useQueryClient, type UseMutationResult } from "@tanstack/react-query";
import { createContext, use, useEffect, useRef } from "react";
import { Declined } from "./api";

/** Told +1 when an action inside it starts, and -1 when it ends. A dialog stays open in between. */
export const RunningActions = createContext<(change: 1 | -1) => void>(() => {});

export type Action<Result, Input> = Omit<UseMutationResult<Result, Error, Input>, "mutateAsync">;

/**
 * A change on the server, one at a time: a press while it runs does nothing. What is on screen is refetched
 * after it, whether or not it succeeded. With `afterRefresh`, the action lasts until that is done.
 */
export function useAction<Result, Input = void>(
  run: (input: Input) => Promise<Result>,
  { afterRefresh }: { afterRefresh?: (input: Input) => void } = {},
): Action<Result, Input> {
  const client = useQueryClient();
  const count = use(RunningActions);
  // `isPending` turns true only at the next render, which a double click does not wait for.
  const running = useRef(false);
  const mutation = useMutation({
    mutationFn: run,
    onSettled: async (_result, error, input) => {
      const refreshed = client.invalidateQueries({ predicate: ({ meta }) => !meta?.slow });
      if (afterRefresh && !error) {
        await refreshed;
        // Components hear of the new data only in a later task, and until then they draw the old.
        await new Promise<void>((resolve) => notifyManager.schedule(resolve));
        afterRefresh(input);
      }
      running.current = false;
      count(-1);
    },
  });

  // A later change that went through may have removed the cause, and an old error would then mislead.
  const { isError, reset } = mutation;
  useEffect(() => {
    if (!isError) return;
    return client
      .getMutationCache()
      .subscribe((event) => event.type === "updated" && event.action.type === "success" && reset());
  }, [client, isError, reset]);

  return {
    ...mutation,
    error: mutation.error instanceof Declined ? null : mutation.error,
    mutate: (...args) => {
      if (running.current) return;
      running.current = true;
      count(1);
      mutation.mutate(...args);
    },
  };
}
