/** How long a write may wait for its turn. After that its caller has probably given up, so it is refused. */
export const MAX_WAIT_MS = 10_000;

export class DatabaseBusy extends Error {
  constructor() {
    super(`A write waited more than ${MAX_WAIT_MS / 1000} s for the database`);
  }
}

/** The commit was sent and failed. It may have taken effect all the same, so the work must not be done again. */
export class CommitFailed extends Error {
  constructor(cause: unknown) {
    super("The database did not confirm a commit", { cause });
  }
}

export class DiskRefused extends Error {
  constructor(cause: unknown) {
    super("The database's folder takes no more data", { cause });
  }
}

/** `pg` reports a broken or silent connection as a plain Error, which Prisma passes on as it is. */
const LOST_CONNECTION =
  /^(?:Connection terminated|Client (?:has encountered|was closed)|Query read timeout|timeout ex)/;

/** Whether the database or the way to it failed, rather than our own code. */
export function isDatabaseFailure(error: unknown): boolean {
  if ([DatabaseBusy, CommitFailed, DiskRefused].some((kind) => error instanceof kind)) return true;
  if (!(error instanceof Error) || error.name === "PrismaClientValidationError") return false;
  if (LOST_CONNECTION.test(error.message)) return true;
  return "clientVersion" in error || ["DriverAdapterError", "SqliteError"].includes(error.name);
}
