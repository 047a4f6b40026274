import { z } from "zod";
import { shared } from "@/lib/base/runtime/shared";
import { shuttingDown } from "@/lib/base/runtime/shutdown";
import { db } from "@/lib/db/client";
import { readChecked } from "./chain";
import { ChainCheck } from "./check";
import { signNewEntries } from "./sign";
import { signerOf } from "./signer";

/** A request waits for this many entries to be checked. More are left to go on behind it. */
const WAITED_FOR = 500;
/** How long entries that were found sound are taken on trust. */
const TRUSTED_MS = 3_600_000;

export const statusQuery = z.strictObject({
  recheck: z.stringbool().optional().describe("Check from the first entry again."),
});

export const chainStatusSchema = z
  .object({
    entries: z.int(),
    head_hash: z.string(),
    intact: z.boolean().nullable().describe("Null while a long log is still being read."),
    broken_at: z.int().nullable().describe("The seq of the first entry affected."),
    problem: z.string().nullable(),
    signed_through: z.int().describe("The seq of the last entry that a signature covers."),
    longest_unsigned_seconds: z.int(),
    checked_at: z.iso.datetime().describe("When the check began at the first entry."),
  })
  .meta({ id: "AuditStatus" });
export type ChainStatus = z.infer<typeof chainStatusSchema>;

/** One reading of a log from its first entry, which later requests carry on. */
interface Pass {
  check: ChainCheck;
  startedAt: Date;
  running?: Promise<void>;
  failure?: Error;
}

/** In memory, because whoever can alter the log could also alter a stored result. */
const passes = shared("audit passes", () => new Map<number, Pass>());

export function forgetStatus(workspaceId: number): void {
  passes.delete(workspaceId);
}

async function checkToHead(workspaceId: number, check: ChainCheck): Promise<void> {
  const chunks = readChecked(workspaceId, await signNewEntries(workspaceId, shuttingDown), check);
  do shuttingDown.throwIfAborted();
  while (!check.problem && !(await chunks.next()).done);
}

/** Requests at once share one reader. */
function advance(workspaceId: number, pass: Pass): Promise<void> {
  return (pass.running ??= checkToHead(workspaceId, pass.check)
    .catch((error: Error) => void (pass.failure = error))
    .finally(() => delete pass.running));
}

function passOf(workspaceId: number, anew: boolean, at: Date): Pass {
  const last = passes.get(workspaceId);
  if (last?.running || last?.failure) return last;
  if (last && !anew && at.getTime() - last.startedAt.getTime() < TRUSTED_MS) return last;
  const pass = { check: new ChainCheck(signerOf(workspaceId).publicKey), startedAt: at };
  passes.set(workspaceId, pass);
  return pass;
}

/** Checks the links and signatures that are new since the last request. A short log is read whole. */
export async function chainStatus(
  workspaceId: number,
  { recheck = false }: z.output<typeof statusQuery> = {},
  at = new Date(),
): Promise<ChainStatus> {
  const { auditSeq, auditHash } = await db().workspace.findUniqueOrThrow({ where: { id: workspaceId } });
  const pass = passOf(workspaceId, recheck || auditSeq <= WAITED_FOR, at);
  const { check } = pass;
  const isLong = auditSeq - check.seq > WAITED_FOR;
  // A reader that is under way may have set out for an earlier head.
  if (!isLong) await pass.running;
  if (!check.problem && !pass.failure) {
    const running = advance(workspaceId, pass);
    if (!isLong) await running;
  }
  if (pass.failure) {
    forgetStatus(workspaceId);
    throw pass.failure;
  }
  return {
    entries: auditSeq,
    head_hash: auditHash,
    intact: check.problem ? false : isLong ? null : true,
    broken_at: check.problem?.entry ?? null,
    problem: check.problem?.message ?? null,
    signed_through: check.signedThrough,
    longest_unsigned_seconds: check.longestUnsignedSeconds,
    checked_at: pass.startedAt.toISOString(),
  };
}
