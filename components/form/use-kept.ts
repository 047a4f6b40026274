import { use, useState } from "react";
import { ViewerContext } from "@/components/data/viewer";
import { parseJson } from "@/lib/base/json/parse";
import type { JsonValue } from "@/lib/base/json/value";
import { stringifyJson } from "@/lib/base/json/write";
import { same } from "./merge";

interface Store<T> {
  key: string | null;
  value: T;
  /** The latest value, for a change that is made before the next render or after the last. */
  latest: { value: T };
}

function open<T>(key: string | null, empty: T): Store<T> {
  const text = key && sessionStorage.getItem(key);
  const value = text ? (parseJson(text) as T) : empty;
  return { key, value, latest: { value } };
}

function save<T>({ key, latest }: Store<T>, value: T, stored: T | null): void {
  latest.value = value;
  if (!key) return;
  sessionStorage.removeItem(key);
  try {
    if (stored !== null) sessionStorage.setItem(key, stringifyJson(stored as JsonValue));
  } catch {
    // Too large for the browser to keep. It is still on the screen.
  }
}

function useKeyOf(): (id: string | undefined) => string | null {
  const viewer = use(ViewerContext);
  return (id) => (id && viewer ? `holdpoint:${viewer.account.email}:${viewer.workspace.id}:${id}` : null);
}

/** Tells whether something is kept under an id, for a component that does not own it. */
export function useIsKept(): (id: string) => boolean {
  const keyOf = useKeyOf();
  return (id) => sessionStorage.getItem(keyOf(id) ?? "") !== null;
}

/**
 * State that outlives Back and reload, in this tab, for this person and workspace. Without an id it is
 * plain state. `storable` takes out what must not be written down.
 */
export function useKept<T>(
  id: string | undefined,
  empty: T,
  storable: (value: T) => T = (value) => value,
): [T, (change: (value: T) => T) => void] {
  const key = useKeyOf()(id);
  const [store, setStore] = useState(() => open(key, empty));
  if (store.key !== key) setStore(open(key, empty));

  const update = (change: (value: T) => T): void => {
    const value = change(store.latest.value);
    const stored = storable(value);
    save(store, value, same(stored, empty) ? null : stored);
    setStore((now) => (now.latest === store.latest ? { ...now, value } : now));
  };
  return [store.value, update];
}
