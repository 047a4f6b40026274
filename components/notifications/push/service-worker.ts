// It has no fetch handler, so it caches nothing: a reviewer must never decide on a stored copy of a hold.
import type { PushNote } from "@/lib/integrations/push/view";
import { exclusively, reconcile } from "./subscription";
import type { WorkerScope } from "./worker-scope";

const worker = self as unknown as WorkerScope;

/** Browsers end the subscription of a worker that shows nothing for a push. */
const UNREADABLE: PushNote = {
  title: "Holdpoint",
  body: "Something may wait for you.",
  path: "/",
  tag: "unknown",
};

function noteIn(data: { json: () => unknown } | null): PushNote {
  try {
    const note = data?.json() as PushNote;
    return typeof note.title === "string" ? { ...UNREADABLE, ...note } : UNREADABLE;
  } catch {
    return UNREADABLE;
  }
}

function ownAddress(path: unknown): string {
  const home = `${location.origin}/`;
  try {
    const { href } = new URL(String(path), home);
    return href.startsWith(home) ? href : home;
  } catch {
    return home;
  }
}

/** A tab that shows something else is left alone, since it may hold a draft or a half-read call. */
async function open(address: string): Promise<void> {
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  await (tabs.find(({ url }) => url === address)?.focus() ?? worker.clients.openWindow(address));
}

worker.addEventListener("install", (event) => event.waitUntil(worker.skipWaiting()));

worker.addEventListener("push", (event) => {
  const { title, body, path, tag } = noteIn(event.data);
  // Without `renotify`, a reminder would replace the first notification in silence.
  const options = {
    body,
    tag,
    renotify: true,
    data: path,
    icon: "/icons/192.png",
    badge: "/icons/badge.png",
  };
  event.waitUntil(worker.registration.showNotification(title, options));
});

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(ownAddress(event.notification.data)));
});

worker.addEventListener("pushsubscriptionchange", (event) =>
  event.waitUntil(exclusively(() => reconcile(worker.registration))),
);
