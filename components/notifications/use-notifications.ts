import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useSyncExternalStore } from "react";
import { OBSTACLES } from "./obstacles";
import { findThisDevice, startPush, stopPush } from "./push/this-device";

export interface Notifications {
  /** "push" works with no tab open. "tab" is for where that fails. Only one is ever in use. */
  mode: "push" | "tab" | "off" | "unknown";
  /** Why the mode is unknown, unless it is only still loading. */
  error: Error | null;
  /** Resolves to why push failed, if it fell back on an open tab. */
  turnOn: (permission: Promise<NotificationPermission>) => Promise<string | undefined>;
  turnOff: () => Promise<void>;
}

function subscribe(onChange: () => void): () => void {
  // Permission is changed in the browser's own settings, so it is read again on coming back.
  const listeners = new AbortController();
  for (const type of ["storage", "focus"]) addEventListener(type, onChange, { signal: listeners.signal });
  return () => listeners.abort();
}

/** Android's browsers grant the permission, then refuse a page that uses it. */
function canNotifyFromTab(): boolean {
  try {
    new Notification("Notifications are on", { body: "New holds that wait for you will appear here." });
    return true;
  } catch {
    return false;
  }
}

/** An account's choice in this browser. */
export function useNotifications(email: string): Notifications {
  const key = `holdpoint-notify-${email}`;
  const read = (): boolean =>
    window.Notification?.permission === "granted" && localStorage.getItem(key) !== null;
  const inTab = useSyncExternalStore(subscribe, read, () => false);
  const queryKey = ["this-device"];
  const device = useQuery({ queryKey, queryFn: findThisDevice });
  const client = useQueryClient();

  const settle = async (byTab: boolean): Promise<void> => {
    if (byTab) localStorage.setItem(key, "on");
    else localStorage.removeItem(key);
    // The browser tells only the other tabs.
    dispatchEvent(new StorageEvent("storage"));
    await client.invalidateQueries({ queryKey });
  };

  const turnOn: Notifications["turnOn"] = async (asked) => {
    const permission = await asked;
    if (permission !== "granted") throw new Error(OBSTACLES[permission]);
    const failure = await startPush().catch((error: Error) => error);
    if (failure && !canNotifyFromTab()) throw failure;
    await settle(Boolean(failure));
    return failure?.message;
  };

  const turnOff = async (): Promise<void> => {
    if (device.data) await stopPush();
    await settle(false);
  };

  const otherwise = device.data === undefined ? "unknown" : "off";
  return { mode: device.data ? "push" : inTab ? "tab" : otherwise, error: device.error, turnOn, turnOff };
}
