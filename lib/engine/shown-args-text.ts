import type { Part, Span } from "./shown-args-schema";

/** A gap shorter than this would save less room than its marker takes. */
const LEAST_GAP = 40;

export function isGap(part: Part | undefined): part is Extract<Part, { left_out: unknown }> {
  return part !== undefined && "left_out" in part;
}

/** `spans` are in order; of one that overlaps the one before, the rest is marked. */
export function markSpans(text: string, spans: Span[]): Part[] {
  const parts: Part[] = [];
  let at = 0;
  for (const { start, end } of spans) {
    if (end <= Math.max(at, start)) continue;
    if (start > at) parts.push({ text: text.slice(at, start) });
    parts.push({ text: text.slice(Math.max(at, start), end), matched: true });
    at = end;
  }
  return at < text.length || parts.length === 0 ? [...parts, { text: text.slice(at) }] : parts;
}

function startOf(text: string, characters: number, lines: number): string {
  const start = text.slice(0, characters).replace(/[\ud800-\udbff]$/, "");
  return start.split("\n").slice(0, lines).join("\n");
}

function endOf(text: string, characters: number, lines: number): string {
  const end = text.slice(Math.max(0, text.length - characters)).replace(/^[\udc00-\udfff]/, "");
  return end.split("\n").slice(-lines).join("\n");
}

function joinGaps(parts: Part[]): Part[] {
  const joined: Part[] = [];
  for (const part of parts) {
    const last = joined.at(-1);
    if (!isGap(part) || !isGap(last)) joined.push(part);
    else joined.splice(-1, 1, { left_out: part.left_out && last.left_out && part.left_out + last.left_out });
  }
  return joined;
}

/** Keeps about `characters` of a value: its start, its end, and each match with the text around it. */
export function shorten(parts: Part[], characters: number, linesPerEdge = Infinity): Part[] {
  const texts = parts.flatMap((part) => (isGap(part) ? [] : part.text));
  const whole = texts.join("");
  if (whole.length <= characters && whole.split("\n").length <= 2 * linesPerEdge) return parts;

  const gaps = parts.length - texts.length;
  const edge = Math.ceil(characters / Math.max(2, 2 * (texts.length - gaps)));
  return joinGaps(
    parts.flatMap((part, index): Part[] => {
      if (isGap(part)) return [part];
      const kept = part.matched ? Math.max(edge, LEAST_GAP) : edge;
      const start = isGap(parts[index - 1]) ? "" : startOf(part.text, kept, linesPerEdge);
      const end = isGap(parts[index + 1]) ? "" : endOf(part.text, kept, linesPerEdge);
      const missing = part.text.length - start.length - end.length;
      if (missing < LEAST_GAP) return [part];
      const keep = (text: string): Part[] => (text ? [{ ...part, text }] : []);
      return [...keep(start), { left_out: missing }, ...keep(end)];
    }),
  );
}

/** The largest size at which every one of `sizes` can be capped so that together they fit `room`. */
export function fairShare(sizes: number[], room: number): number {
  let left = room;
  for (const [index, size] of sizes.toSorted((a, b) => a - b).entries()) {
    const share = Math.floor(left / (sizes.length - index));
    if (size > share) return share;
    left -= size;
  }
  return Infinity;
}
