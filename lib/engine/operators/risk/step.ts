/** `use` is for a program that may do either. */
export type Access = "read" | "write" | "use" | "delete";

export interface FileUse {
  path: string;
  access: Access;
}

/** Where a command is written in a shell line. */
export interface Source {
  line: string;
  start: number;
  end: number;
}

/** One thing that a call does: a command with its wrappers taken off, or a file tool's work. */
export interface Step {
  /** As `programOf` gives it. Empty if there is only `files`. */
  program: string;
  args: string[];
  /** What is piped or redirected into it, if anything is. */
  input: string | null;
  /** Those that its words do not name, such as a redirection's. */
  files: FileUse[];
  /** The folders that it may run in, resolved. */
  folders: string[];
  /** False where a path may not lead where it seems to: on another machine, say, or after `ln`. */
  isPlaced: boolean;
  /** Of the outermost command that led to it. Known only for Bash. */
  source?: Source;
}
