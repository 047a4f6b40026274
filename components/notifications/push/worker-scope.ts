// TypeScript's types for workers cannot share a program with those for pages, so these are the parts in use.
interface Extendable {
  waitUntil: (work: Promise<unknown>) => void;
}

interface Events {
  install: Extendable;
  push: Extendable & { data: { json: () => unknown } | null };
  notificationclick: Extendable & { notification: Notification };
  pushsubscriptionchange: Extendable;
}

interface Tab {
  url: string;
  focus: () => Promise<Tab>;
}

export interface WorkerScope {
  registration: ServiceWorkerRegistration;
  clients: {
    matchAll: (options: { type: "window"; includeUncontrolled: boolean }) => Promise<Tab[]>;
    openWindow: (address: string) => Promise<Tab | null>;
  };
  skipWaiting: () => Promise<void>;
  addEventListener: <Type extends keyof Events>(type: Type, listener: (event: Events[Type]) => void) => void;
}
