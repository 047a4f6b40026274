const EVERY_MS = 1000;

export interface Progress {
  show(text: () => string): void;
  clear(): void;
}

/** Silent for a short job. A terminal gets one line, redrawn; a log gets a line each time. */
export function progress(
  out: Pick<NodeJS.WriteStream, "isTTY" | "write"> = process.stderr,
  now = Date.now,
): Progress {
  let last = now();
  return {
    show(text) {
      if (now() - last < EVERY_MS) return;
      last = now();
      out.write(out.isTTY ? `\r${text()}\x1b[K` : `${text()}\n`);
    },
    clear() {
      if (out.isTTY) out.write("\r\x1b[K");
    },
  };
}
