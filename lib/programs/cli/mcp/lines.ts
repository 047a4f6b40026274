const NEWLINE = 0x0a;

/**
 * Yields each line with its newline, or null, at once, for one past the limit, whose rest is skipped.
 * `node:readline` has no limit, and also splits at characters that JSON allows inside a message.
 */
export async function* linesOf(
  input: AsyncIterable<Buffer>,
  maxBytes: number,
): AsyncGenerator<Buffer | null> {
  let parts: Buffer[] | null = [];
  let size = 0;
  for await (let chunk of input) {
    while (chunk.length > 0) {
      const end = chunk.indexOf(NEWLINE) + 1;
      const part = chunk.subarray(0, end || chunk.length);
      chunk = chunk.subarray(part.length);
      size += part.length;
      parts?.push(part);
      if (parts && size > maxBytes) yield (parts = null);
      if (end === 0) continue;
      if (parts) yield Buffer.concat(parts);
      parts = [];
      size = 0;
    }
  }
}
