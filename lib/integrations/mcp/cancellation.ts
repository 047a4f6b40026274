import { LRUCache } from "lru-cache";
import { hashJson } from "@/lib/base/json/hash";
import type { JsonValue } from "@/lib/base/json/value";
import { announce, onCancellation } from "@/lib/db/changes";
import { database, db } from "@/lib/db/client";

export const SESSION_HEADER = "Mcp-Session-Id";

/** A cancellation can overtake its call. */
const recent = new LRUCache<string, true>({ max: 10_000, ttl: 60_000 });
onCancellation((name) => recent.set(name, true));

/** A client of the 2025 revision cancels in a request of its own, which may reach another instance. */
export class Cancellation {
  readonly #name: string;
  /** Without a session, the same id may come back for another call. */
  readonly #isUnique: boolean;

  constructor(keyId: number, headers: Headers, messageId: JsonValue = null) {
    this.#name = hashJson([keyId, headers.get(SESSION_HEADER), messageId]);
    this.#isUnique = headers.has(SESSION_HEADER);
  }

  async send(): Promise<void> {
    const notice = { cancelled: this.#name };
    announce([notice]);
    await database().broadcast(db(), [notice]);
  }

  /** Returns the function that stops watching. */
  watch(cancel: () => void): () => void {
    if (this.#isUnique && recent.has(this.#name)) cancel();
    return onCancellation((name) => name === this.#name && cancel());
  }
}
