import { useSearchParams } from "next/navigation";
import { startTransition, useOptimistic } from "react";

export type Filters<Name extends string> = Record<Name, string>;

/** Filters that live in the address, so that a view can be shared. An absent one is "". */
export function useUrlFilters<Name extends string>(
  names: readonly Name[],
): [Filters<Name>, (change: Partial<Filters<Name>>) => void] {
  // Next follows the address in a transition. Until then, a control would jump back to its old value.
  const [search, showSearch] = useOptimistic<URLSearchParams>(useSearchParams());
  const filters = Object.fromEntries(names.map((name) => [name, search.get(name) ?? ""])) as Filters<Name>;

  const update = (change: Partial<Filters<Name>>): void => {
    const url = new URL(location.href);
    for (const [name, value] of Object.entries<string | undefined>(change)) {
      if (value) url.searchParams.set(name, value);
      else url.searchParams.delete(name);
    }
    startTransition(() => {
      showSearch(url.searchParams);
      history.replaceState(null, "", url);
    });
  };
  return [filters, update];
}
