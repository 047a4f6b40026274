import { useEffect, useSyncExternalStore } from "react";

/** A hook for code that is fetched when first `needed`. It gives undefined until then, and null if that failed. */
export function onDemand<T>(load: () => Promise<T>): (needed: boolean) => T | null | undefined {
  let loaded: T | null | undefined;
  let loading: Promise<void> | undefined;
  const listeners = new Set<() => void>();
  const subscribe = (listener: () => void): (() => void) => {
    listeners.add(listener);
    return () => listeners.delete(listener);
  };
  const settle = (result: T | null): void => {
    loaded = result;
    // The next card that needs it tries again.
    if (result === null) loading = undefined;
    for (const listener of listeners) listener();
  };
  return function useLoaded(needed) {
    useEffect(() => {
      if (needed) loading ??= load().then(settle, () => settle(null));
    }, [needed]);
    return useSyncExternalStore(
      subscribe,
      () => loaded,
      () => undefined,
    );
  };
}
