import { addSeconds } from "@/lib/base/wire/time";
import type { Digest } from "@/lib/features/notifications/digest";
import type { Push } from "./send";

const NAMED_TOOLS = 3;
const TEST_SECONDS = 60;

function details({ holds, total }: Digest): (string | null)[] {
  const [first] = holds;
  if (!first) return [];
  if (total === 1) return [first.rule, `key ${first.key}`];
  const tools = [...new Set(holds.map(({ tool }) => tool))];
  return [tools.slice(0, NAMED_TOOLS).join(", ") + (tools.length > NAMED_TOOLS ? " and more" : "")];
}

/** A digest cuts each name short, and this uses five at most, so it always fits in a push's 4 KB. */
export function pushOf(digest: Digest, now: Date): Push {
  const { workspace, title, holds, total } = digest;
  const { pathname, search } = new URL(digest.url);
  const path = pathname + search;
  const body = [workspace.name, ...details(digest)].filter(Boolean).join(" · ");
  const lastExpiry = Math.max(...holds.map(({ expiresAt }) => expiresAt.getTime()));
  return {
    // A reminder replaces the notification of its hold, and a summary the workspace's last summary.
    note: { title, body, path, tag: path },
    expiresAt: total > 0 ? new Date(lastExpiry) : addSeconds(now, TEST_SECONDS),
  };
}
