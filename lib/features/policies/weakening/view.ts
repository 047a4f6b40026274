/** The request header that asks for an account: `ask`, or the digest of the account that a person accepted. */
export const CONFIRM_HEADER = "X-Holdpoint-Confirm";

export type GapKind = "unreviewed" | "held" | "review" | "cap" | "redaction";

/** The first few of a list, and how long the whole is. */
export type Sample = { count: number; first: string[] };

export type Loss = {
  kind: GapKind | "skill" | "owner" | "price" | "callbacks" | "unknown";
  /** Such as "3 tools of 2 keys would run unreviewed". */
  summary: string;
  /** Why, in sentences. */
  causes: Sample;
  /** The rules that stop these calls today, in sentences. */
  rules: Sample;
  /** Only tools that agents have called. */
  tools: Sample;
  keys: Sample;
};

/** What a change would let through. */
export type Weakening = { losses: Loss[]; digest: string };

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
