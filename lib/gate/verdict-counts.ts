import { sharedIntegers } from "@/lib/base/runtime/shared";
import { VERDICTS, type Verdict } from "@/lib/engine/types";

const counts = sharedIntegers("verdicts", VERDICTS.length);

export function countVerdict(verdict: Verdict): void {
  Atomics.add(counts, VERDICTS.indexOf(verdict), 1n);
}

/** How many calls have had this verdict, on any of the server's threads. */
export function verdictCount(verdict: Verdict): number {
  return Number(Atomics.load(counts, VERDICTS.indexOf(verdict)));
}
