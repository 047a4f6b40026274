import { readFileSync, statSync } from "node:fs";
import { StartupError } from "@/lib/base/runtime/startup-error";

const MAX_FILE_BYTES = 4096;

function keyIn(text: string): string | undefined {
  return /^[0-9a-f]{64}$/.exec(text.replace(/\s/g, "").toLowerCase())?.[0];
}

/** The key as pasted, or from the file of that name. */
export function readPublicKey(given: string): string {
  const fromFile = (): string | undefined => {
    const file = statSync(given, { throwIfNoEntry: false });
    return file?.isFile() && file.size <= MAX_FILE_BYTES ? keyIn(readFileSync(given, "utf8")) : undefined;
  };
  const key = keyIn(given) ?? fromFile();
  if (key) return key;
  throw new StartupError(
    "--public-key must be the 64 hexadecimal digits on the Audit page, or a UTF-8 file that holds only those.",
  );
}
