import { getEnvironmentData, setEnvironmentData } from "node:worker_threads";

// Next bundles pages apart from the server, so module state would exist twice. It lives here instead.
const home = globalThis as { [name: symbol]: unknown };

/** The one value of this name in this thread, made on first use. */
export function shared<T>(name: string, create: () => T): T {
  return (home[Symbol.for(`holdpoint.${name}`)] ??= create()) as T;
}

/** A value that all the server's threads have. Call it as a module loads, so that the main thread makes it first. */
export function inherited<T extends string | object>(name: string, create: () => T): T {
  const value = (getEnvironmentData(name) as T | undefined) ?? create();
  setEnvironmentData(name, value);
  return value;
}

/** Counters that all the server's threads read and change, with `Atomics`. */
export function sharedIntegers(name: string, length: number): BigInt64Array {
  return new BigInt64Array(inherited(name, () => new SharedArrayBuffer(8 * length)));
}

export interface Slot<T> {
  get: () => T;
  set: (value: T) => void;
}

/** A value that start-up provides to the whole thread. */
export function slot<T>(name: string): Slot<T> {
  const box = shared<{ value?: T }>(name, () => ({}));
  return {
    get: () => {
      if (box.value === undefined)
        throw new Error(`The ${name} is not ready. Start Holdpoint with "holdpoint serve".`);
      return box.value;
    },
    set: (value) => {
      box.value = value;
    },
  };
}
