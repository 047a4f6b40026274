import { hashJson } from "@/lib/base/json/hash";
import type { Json } from "./api";

/** Renumbers and rehashes the entries, as someone without the signing key can. Signatures stay as they are. */
export function rehash(records: Json[]) {
  let head = { seq: 0, hash: "0".repeat(64) };
  return records.map((record) => {
    if (record.signature) return record;
    const { hash, ...content } = { ...record, seq: head.seq + 1, prev_hash: head.hash };
    return (head = { ...content, hash: hashJson(content) });
  });
}
