import { api, ApiError } from "@/components/data/api";
import type { DeviceList, DeviceView } from "@/lib/integrations/push/view";
import {
  DEVICES,
  dropSubscription,
  exclusively,
  findRegistration,
  reconcile,
  subscribe,
} from "./subscription";

/** A browser that cannot reach its push service may never answer. */
const SUBSCRIBE_MS = 20_000;

/** Asks the server nothing in a browser that has never been subscribed. */
export async function findThisDevice(): Promise<DeviceView | null> {
  if (!(await findRegistration())) return null;
  return exclusively(async () => {
    const registration = await findRegistration();
    return registration && Notification.permission === "granted" ? inTime(reconcile(registration)) : null;
  });
}

function inTime<T>(work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error("no answer came in time")), SUBSCRIBE_MS);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

async function register(): Promise<DeviceView> {
  const { public_key } = await api.get<DeviceList>(DEVICES);
  await navigator.serviceWorker.register("/sw.js");
  return subscribe(await navigator.serviceWorker.ready, public_key);
}

async function removeThisDevice(): Promise<void> {
  const { data } = await api.get<DeviceList>(DEVICES);
  for (const { id, this_session } of data) if (this_session) await api.delete(`${DEVICES}/${id}`);
  await dropSubscription();
}

/** Succeeds only once the push service has accepted a test. Otherwise it leaves nothing behind. */
export async function startPush(): Promise<void> {
  if (!("PushManager" in window && "serviceWorker" in navigator))
    throw new Error("This browser has no Web Push.");
  await exclusively(async () => {
    try {
      await api.post(`${DEVICES}/${(await inTime(register())).id}/test`);
    } catch (error) {
      await removeThisDevice();
      if (error instanceof ApiError) throw error;
      throw new Error(`This browser could not subscribe to its push service: ${(error as Error).message}`);
    }
  });
}

export function stopPush(): Promise<void> {
  return exclusively(removeThisDevice);
}
