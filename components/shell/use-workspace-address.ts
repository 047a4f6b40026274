import { usePathname, useSearchParams } from "next/navigation";
import { useEffect, useLayoutEffect } from "react";
import { inWorkspace } from "@/components/data/addresses";
import { useHydrated } from "@/components/ui/use-hydrated";

/**
 * Keeps the workspace in the tab's address, so that reload, Back and a copy of it stay there whatever other tabs
 * do. Pages link to plain paths and need not know.
 */
export function useWorkspaceAddress(id: number): void {
  const path = usePathname();
  const search = useSearchParams();
  // Next follows `replaceState` only once it has hydrated.
  const hydrated = useHydrated();
  // Before a page's own effects, since replacing the address cancels a navigation that they have started.
  useLayoutEffect(() => {
    const address = inWorkspace(location.href, id);
    if (hydrated && address !== location.href) history.replaceState(null, "", address);
  }, [hydrated, id, path, search]);

  // A link that is copied or opened in a new tab is read from its element, after one of these events.
  useEffect(() => {
    const listeners = new AbortController();
    const complete = ({ target }: Event): void => {
      const link = target instanceof Element && target.closest("a[href^='/']:not([href^='//'])");
      if (link instanceof HTMLAnchorElement) link.href = inWorkspace(link.href, id);
    };
    for (const type of ["pointerdown", "focusin"])
      document.addEventListener(type, complete, { capture: true, signal: listeners.signal });
    return () => listeners.abort();
  }, [id]);
}
