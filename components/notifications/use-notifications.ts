import { useSyncExternalStore } from "react";

export type Obstacle = "insecure" | "unsupported" | "denied" | "default";

function subscribe(onChange: () => void): () => void {
  // Permission is changed in the browser's own settings, so it is read again on coming back.
  const listeners = new AbortController();
  for (const type of ["storage", "focus"]) addEventListener(type, onChange, { signal: listeners.signal });
  return () => listeners.abort();
}

async function findObstacle(): Promise<Obstacle | undefined> {
  if (!isSecureContext) return "insecure";
  if (!("Notification" in window)) return "unsupported";
  const permission = await Notification.requestPermission();
  if (permission !== "granted") return permission;
  try {
    new Notification("Notifications are on", { body: "New holds that wait for you will appear here." });
  } catch {
    // Android's browsers grant the permission, then refuse a page that uses it.
    return "unsupported";
  }
}

/** An account's choice in this browser. `toggle` resolves to what kept notifications from coming on. */
export function useNotifications(email: string): {
  on: boolean;
  toggle: () => Promise<Obstacle | undefined>;
} {
  const key = `holdpoint-notify-${email}`;
  const read = (): boolean =>
    window.Notification?.permission === "granted" && localStorage.getItem(key) !== null;
  const on = useSyncExternalStore(subscribe, read, () => false);

  const toggle = async (): Promise<Obstacle | undefined> => {
    const obstacle = on ? undefined : await findObstacle();
    if (on || obstacle) localStorage.removeItem(key);
    else localStorage.setItem(key, "on");
    // The browser tells only the other tabs.
    dispatchEvent(new StorageEvent("storage"));
    return obstacle;
  };
  return { on, toggle };
}
