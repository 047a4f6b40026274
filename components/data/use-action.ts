import { useMutation, useQueryClient, type UseMutationResult } from "@tanstack/react-query";

/** A change on the server. What is on screen is refetched after it, whether or not it succeeded. */
export function useAction<Result, Input = void>(
  run: (input: Input) => Promise<Result>,
): UseMutationResult<Result, Error, Input> {
  const client = useQueryClient();
  return useMutation({ mutationFn: run, onSettled: () => void client.invalidateQueries() });
}
