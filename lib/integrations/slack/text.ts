import { splitInvisible } from "@/lib/base/masking/invisible";
import { maskText } from "@/lib/base/masking/mask";

const CUT = "… [cut short: Holdpoint has more]";

// A line break would let an agent write a line that looks like ours.
const REPLACED: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", "\n": "↵", "\t": "⇥" };

function* drawn(text: string): Generator<string> {
  for (const { text: part, codePoint } of splitInvisible(text)) {
    if (codePoint !== undefined) yield `[U+${codePoint.toString(16).toUpperCase().padStart(4, "0")}]`;
    else for (const character of part) yield REPLACED[character] ?? character;
  }
}

/** Text from outside as one line, with credentials masked, and invisible characters and a cut marked. */
export function line(text: string, maxBytes: number): string {
  let result = "";
  let bytes = 0;
  for (const piece of drawn(maskText(text))) {
    bytes += Buffer.byteLength(piece);
    if (bytes > maxBytes) return result + CUT;
    result += piece;
  }
  return result;
}

export function plain(text: string): object {
  return { type: "plain_text", text, emoji: false };
}

export function section(text: string): object {
  return { type: "section", text: plain(text) };
}

export function context(...texts: string[]): object {
  return { type: "context", elements: texts.map(plain) };
}

export interface SlackMessage {
  /** For notifications. Slack reads markup in it, so it holds only our own words. */
  text: string;
  blocks: object[];
}

export function notice(summary: string, text: string): SlackMessage {
  return { text: summary, blocks: [section(line(text, 2000))] };
}
