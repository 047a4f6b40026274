// Both pages and the service worker run this.
import { api } from "@/components/data/api";
import type { DeviceList, DeviceView } from "@/lib/integrations/push/view";

export const DEVICES = "/api/me/devices";

/** Between subscribing and telling the server, another tab would take the subscription for a stranger's. */
export async function exclusively<T>(work: () => Promise<T>): Promise<T> {
  return navigator.locks.request("holdpoint-push", work);
}

async function fingerprintOf({ endpoint }: PushSubscription): Promise<string> {
  const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(new URL(endpoint).href));
  return Array.from(new Uint8Array(hash), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export async function subscribe(
  { pushManager }: ServiceWorkerRegistration,
  key: string,
): Promise<DeviceView> {
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  return api.post(DEVICES, subscription.toJSON());
}

/**
 * Makes the browser and the server agree, and gives this browser's device if it has one. A subscription that the
 * server does not list for this account was removed, or is that of whoever used this browser before.
 */
export async function reconcile(registration: ServiceWorkerRegistration): Promise<DeviceView | null> {
  const { data, public_key } = await api.get<DeviceList>(DEVICES);
  const subscription = await registration.pushManager.getSubscription();
  const fingerprint = subscription && (await fingerprintOf(subscription));
  const known = data.find((device) => device.fingerprint === fingerprint);
  if (known?.this_session) return known;
  // Either they have signed in again, or the browser has replaced or lost its subscription.
  if (known || data.some((device) => device.this_session)) return subscribe(registration, public_key);
  await forget(registration);
  return null;
}

async function forget(registration: ServiceWorkerRegistration): Promise<void> {
  await (await registration.pushManager.getSubscription())?.unsubscribe();
  for (const notification of await registration.getNotifications()) notification.close();
  await registration.unregister();
}

export async function findRegistration(): Promise<ServiceWorkerRegistration | undefined> {
  return "PushManager" in globalThis ? navigator.serviceWorker?.getRegistration("/") : undefined;
}

export async function dropSubscription(): Promise<void> {
  const registration = await findRegistration();
  if (registration) await forget(registration);
}
