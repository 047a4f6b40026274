import { ChainCheck, problem, type Problem } from "@/lib/features/audit/check";
import { isCheckpoint, type Checkpoint } from "@/lib/features/audit/checkpoint";
import { readExport, type Line } from "./read-export";

export type Verification =
  | {
      ok: true;
      workspace_id: number;
      entries: number;
      head_hash: string;
      exported_at: string;
      longest_unsigned_seconds: number;
    }
  | { ok: false; signed_through: number; problem: Problem & { line: number } };

function cutShort({ seq }: ChainCheck): Problem {
  if (seq === 0) return problem("cut_short", 1, "The file holds no entries. Download it again.");
  const message = `The export has no signed end after entry ${seq}. It was cut short, or the server found its log broken.`;
  return problem("cut_short", seq + 1, message);
}

/** A gap is a removal only if the entry does not turn up further on. */
async function removedOrMoved(gap: Problem, rest: AsyncIterable<Line>): Promise<Problem> {
  for await (const { line, record } of rest) {
    if (record && !isCheckpoint(record) && record.seq === gap.entry)
      return problem("reordered", gap.entry, `Entry ${gap.entry} was reordered: it is on line ${line}.`);
  }
  return gap;
}

/** A checkpoint came before its entry. If that entry is not the signed one, the log was renumbered. */
async function earlyCheckpoint(
  gap: Problem,
  { seq, hash }: Checkpoint,
  first: number,
  rest: AsyncIterable<Line>,
): Promise<Problem> {
  for await (const { record } of rest) {
    if (!record || isCheckpoint(record) || record.seq !== seq) continue;
    if (record.hash === hash)
      return problem(
        "reordered",
        gap.entry,
        `Entry ${gap.entry} was reordered: its checkpoint stands before it.`,
      );
    const message = `The log was rewritten between entries ${first} and ${seq}: one was removed and the rest were renumbered.`;
    return problem("rewritten", first, message, seq);
  }
  return gap;
}

async function damaged(check: ChainCheck, fault: string, rest: AsyncIterator<Line>): Promise<Problem> {
  const next = check.seq + 1;
  if (check.end) return problem("added", next, "Something was added after the signed end.");
  if ((await rest.next()).done)
    return problem(
      "cut_short",
      next,
      `The last line, after entry ${check.seq}, was cut short or altered: ${fault}.`,
    );
  return problem("altered", next, `Entry ${next}, or the checkpoint before it, was altered: ${fault}.`);
}

export async function verifyExport(
  file: string,
  publicKey: string,
  onProgress: (entries: number) => void = () => {},
): Promise<Verification> {
  const check = new ChainCheck(publicKey);
  const lines = readExport(file);
  let line = 1;
  const failure = (found: Problem): Verification => ({
    ok: false,
    signed_through: check.signedThrough,
    problem: { ...found, line },
  });

  for await (const read of lines) {
    line = read.line;
    if (!read.record) return failure(await damaged(check, read.fault, lines));
    check.add(read.record);
    if (check.problem?.kind === "removed") {
      return failure(
        isCheckpoint(read.record)
          ? await earlyCheckpoint(check.problem, read.record, check.signedThrough + 1, lines)
          : await removedOrMoved(check.problem, lines),
      );
    }
    if (check.problem) return failure(check.problem);
    onProgress(check.seq);
  }
  if (!check.end) return failure(cutShort(check));
  return {
    ok: true,
    workspace_id: check.end.workspace_id,
    entries: check.seq,
    head_hash: check.hash,
    exported_at: check.end.at,
    longest_unsigned_seconds: check.longestUnsignedSeconds,
  };
}
