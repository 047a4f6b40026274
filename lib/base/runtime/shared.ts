// Next bundles pages apart from the server, so module state would exist twice. It lives here instead.
const home = globalThis as { [name: symbol]: unknown };

/** The one value of this name in the process, made on first use. */
export function shared<T>(name: string, create: () => T): T {
  return (home[Symbol.for(`holdpoint.${name}`)] ??= create()) as T;
}

export interface Slot<T> {
  get: () => T;
  set: (value: T) => void;
}

/** A process-wide value that start-up provides. */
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
