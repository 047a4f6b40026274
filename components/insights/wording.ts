import { TIME_UNITS } from "@/components/ui/time";
import type { StateCounts } from "@/lib/features/insights/report";

const percent = new Intl.NumberFormat(undefined, { style: "percent" });

export function endedOf({ approved, rejected, expired }: StateCounts): number {
  return approved + rejected + expired;
}

/** Rounding never turns a few into none, or most into all. */
export function formatShare(part: number, whole: number): string {
  if (whole === 0) return "–";
  const share = part / whole;
  if (share > 0 && share < 0.01) return `<${percent.format(0.01)}`;
  if (share > 0.99 && share < 1) return `>${percent.format(0.99)}`;
  return percent.format(share);
}

/** "45 s", "4 min 12 s" or "2 h". */
export function formatWait(seconds: number | null): string {
  if (seconds === null) return "–";
  const parts = TIME_UNITS.map((unit, index) => {
    const count = Math.floor((seconds % (TIME_UNITS[index - 1]?.seconds ?? Infinity)) / unit.seconds);
    return count > 0 ? `${count} ${unit.short}` : "";
  });
  return parts.filter(Boolean).join(" ") || "<1 s";
}
