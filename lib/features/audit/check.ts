import type { KeyObject } from "node:crypto";
import { publicKeyFromHex } from "@/lib/base/crypto/ed25519";
import { hashJson } from "@/lib/base/json/hash";
import { isCheckpoint, isSignedBy, type Checkpoint, type LogRecord } from "./checkpoint";
import { FIRST_PREV_HASH } from "./record";
import type { AuditView } from "./view";

export interface Problem {
  kind: "altered" | "removed" | "reordered" | "added" | "rewritten" | "cut_short" | "wrong_key";
  /** The first entry affected. Where signatures allow only a span, it runs from here to `last_entry`. */
  entry: number;
  last_entry: number;
  message: string;
}

export function problem(kind: Problem["kind"], entry: number, message: string, last = entry): Problem {
  return { kind, entry, last_entry: last, message };
}

/** Follows a chain record by record, in constant memory, up to its first problem. */
export class ChainCheck {
  /** The last entry accepted. */
  seq = 0;
  hash = FIRST_PREV_HASH;
  /** The last entry that a signature vouches for. */
  signedThrough = 0;
  /** The longest that an entry went without a signature. A log that was signed anew shows here. */
  longestUnsignedSeconds = 0;
  end: Checkpoint | null = null;
  problem: Problem | null = null;
  #oldestUnsigned = Infinity;
  readonly #key: KeyObject;

  constructor(private readonly publicKey: string) {
    this.#key = publicKeyFromHex(publicKey);
  }

  /** Takes the entries up to a checkpoint as read, if its signature holds. */
  startAfter(checkpoint: Checkpoint): void {
    this.seq = checkpoint.seq;
    this.hash = checkpoint.hash;
    this.add(checkpoint);
  }

  add(record: LogRecord): void {
    if (this.problem) return;
    if (this.end) this.problem = problem("added", this.seq + 1, "Something was added after the signed end.");
    else this.problem = isCheckpoint(record) ? this.#addCheckpoint(record) : this.#addEntry(record);
  }

  #addEntry({ hash, ...content }: AuditView): Problem | null {
    const next = this.seq + 1;
    const follows = content.prev_hash === this.hash;
    if (!follows && content.seq > next) return problem("removed", next, `Entry ${next} was removed.`);
    if (!follows && content.seq < next)
      return problem("added", next, `An extra entry, numbered ${content.seq}, stands before entry ${next}.`);
    if (content.seq !== next || hashJson(content) !== hash)
      return problem("altered", next, `Entry ${next} was altered.`);
    if (!follows) {
      if (this.seq === this.signedThrough) return problem("altered", next, `Entry ${next} was altered.`);
      const message = `Entry ${this.seq} or ${next} was altered and given a new hash: they no longer link.`;
      return problem("altered", this.seq, message, next);
    }
    this.seq = next;
    this.hash = hash;
    this.#oldestUnsigned = Math.min(this.#oldestUnsigned, Date.parse(content.at) || 0);
    return null;
  }

  #addCheckpoint(checkpoint: Checkpoint): Problem | null {
    const first = this.signedThrough + 1;
    const next = this.seq + 1;
    if (checkpoint.public_key !== this.publicKey) {
      const message = "It is signed with another key. Check that the key is this workspace's.";
      return problem("wrong_key", first, message);
    }
    if (!isSignedBy(checkpoint, this.#key)) return this.#rewritten("its signature is false");
    if (checkpoint.seq > this.seq) {
      if (first === next) return problem("removed", next, `Entry ${next} was removed.`);
      // No later entry is there to link to the ones before the gap.
      const message = `Entry ${next} was removed, or one from ${first} on was and the rest were renumbered.`;
      return problem("removed", next, message);
    }
    if (checkpoint.seq < this.seq && checkpoint.seq === this.signedThrough)
      return problem("added", first, `Entry ${first} was added: the signed log stops before it.`);
    if (checkpoint.seq !== this.seq || checkpoint.hash !== this.hash)
      return this.#rewritten("the chain differs from the one that was signed");

    const waited = Math.ceil((Date.parse(checkpoint.at) - this.#oldestUnsigned) / 1000);
    this.longestUnsignedSeconds = Math.max(this.longestUnsignedSeconds, waited);
    this.#oldestUnsigned = Infinity;
    this.signedThrough = this.seq;
    if (checkpoint.type === "end") this.end = checkpoint;
    return null;
  }

  #rewritten(cause: string): Problem {
    const first = this.signedThrough + 1;
    if (first > this.seq)
      return problem("altered", first, `The signature after entry ${this.seq} was altered.`);
    const span = first === this.seq ? `at entry ${first}` : `between entries ${first} and ${this.seq}`;
    return problem("rewritten", first, `The log was rewritten ${span}: ${cause}.`, this.seq);
  }
}
