import { useSyncExternalStore } from "react";

function onHashChange(changed: () => void): () => void {
  addEventListener("hashchange", changed);
  return () => removeEventListener("hashchange", changed);
}

/** A link's token is its fragment, which reaches no log. Undefined until the browser has taken over. */
export function useLinkToken(): string | undefined {
  return useSyncExternalStore(
    onHashChange,
    () => location.hash.slice(1),
    () => undefined,
  );
}
