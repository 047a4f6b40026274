import type { Sample } from "./schema";

/** The request header that asks for an account: `ask`, or the digest of the account that a person accepted. */
export const CONFIRM_HEADER = "X-Holdpoint-Confirm";

const SAMPLE_SIZE = 10;

export function sampleOf(items: string[]): Sample {
  return { count: items.length, first: items.slice(0, SAMPLE_SIZE) };
}

/** The items, followed by "and 3 more" if some are left out. */
export function listed({ count, first }: Sample): string[] {
  return count > first.length
    ? [...first, `and ${(count - first.length).toLocaleString("en-US")} more`]
    : first;
}
