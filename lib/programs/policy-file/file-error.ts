import { StartupError } from "@/lib/base/runtime/startup-error";
import { ApiError } from "@/lib/base/wire/error";

/** `file:line: problem`, the form that editors and CI turn into a link. */
export function fileError(file: string, line: number, problem: string): StartupError {
  return new StartupError(`${file}:${line}: ${problem}`);
}

/** Node leaves the file's name out of some read errors. */
export function unreadable(file: string, error: unknown): unknown {
  if (!(error instanceof Error && "syscall" in error)) return error;
  return new StartupError(`${file}: cannot be read (${error.message.split(",")[0]}).`);
}

/** Runs a check of one line's content, and puts the place in front of its refusal. */
export function atLine<T>(file: string, line: () => number, check: () => T): T {
  try {
    return check();
  } catch (error) {
    throw error instanceof ApiError ? fileError(file, line(), error.message) : error;
  }
}

export const NOT_UTF8 = "this is not UTF-8 text. Save the file as UTF-8.";
