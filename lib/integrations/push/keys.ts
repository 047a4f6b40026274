import { seal, unseal } from "@/lib/base/crypto/seal";
import { db } from "@/lib/db/client";
import { write } from "@/lib/db/write";
import { webPush } from "./library";

const OWNER = "push keys";

/** In base64url. */
export interface VapidKeys {
  publicKey: string;
  privateKey: string;
}

/** Of several instances that race, the first to write wins, and all read its keys. */
async function makeKeys(): Promise<string> {
  const made = seal(JSON.stringify((await webPush()).generateVAPIDKeys()), OWNER);
  return write(async ({ db }) => {
    await db.instance.updateMany({ where: { id: 1, pushKeysSealed: null }, data: { pushKeysSealed: made } });
    return (await db.instance.findUniqueOrThrow({ where: { id: 1 } })).pushKeysSealed ?? made;
  });
}

/** The server's one key pair, made on first use. Browsers tie their subscriptions to it, so it never changes. */
export async function vapidKeys(): Promise<VapidKeys> {
  const { pushKeysSealed } = await db().instance.findUniqueOrThrow({ where: { id: 1 } });
  return JSON.parse(unseal(pushKeysSealed ?? (await makeKeys()), OWNER)) as VapidKeys;
}
