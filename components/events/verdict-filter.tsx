import clsx from "clsx";
import type { ReactNode } from "react";
import { TONES } from "@/components/ui/badge";
import { VERDICT_BADGES } from "@/components/ui/verdict-badge";
import { VERDICTS } from "@/lib/engine/types";

export const CHIP =
  "flex h-7.5 items-center gap-1.5 rounded-full border px-3 text-[13px] font-medium pointer-coarse:h-9 [&_svg]:size-3.5";
const OFF = "bg-surface text-muted hover:text-ink";
const ON = "border-current ring-1 ring-current";

interface VerdictFilterProps {
  /** Verdicts with commas between, as the API takes them. */
  value: string;
  onChange: (value: string) => void;
}

export function VerdictFilter({ value, onChange }: VerdictFilterProps): ReactNode {
  const chosen = value.split(",").map((verdict) => verdict.trim());
  const toggle = (verdict: string): void =>
    onChange(VERDICTS.filter((each) => chosen.includes(each) !== (each === verdict)).join(","));
  return (
    <div role="group" aria-label="Verdicts" className="flex flex-wrap gap-1.5">
      <button
        type="button"
        aria-pressed={!value}
        className={clsx(CHIP, value ? OFF : [ON, TONES.accent])}
        onClick={() => onChange("")}
      >
        All
      </button>
      {VERDICTS.map((verdict) => {
        const { tone = "neutral", icon: Icon, children } = VERDICT_BADGES[verdict] ?? {};
        const on = chosen.includes(verdict);
        return (
          <button
            key={verdict}
            type="button"
            aria-pressed={on}
            className={clsx(CHIP, on ? [ON, TONES[tone]] : OFF)}
            onClick={() => toggle(verdict)}
          >
            {Icon && <Icon />} {children}
          </button>
        );
      })}
    </div>
  );
}
