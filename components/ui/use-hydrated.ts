import { useSyncExternalStore } from "react";

const never = (): (() => void) => () => {};

export function useHydrated(): boolean {
  return useSyncExternalStore(
    never,
    () => true,
    () => false,
  );
}
