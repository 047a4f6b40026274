import clsx from "clsx";
import type { ReactNode } from "react";

interface TabsProps {
  label: string;
  tabs: readonly { value: string; label: ReactNode }[];
  value: string;
  onChange: (value: string) => void;
}

/** Chooses one of a few views; the caller draws the chosen one. */
export function Tabs({ label, tabs, value, onChange }: TabsProps): ReactNode {
  return (
    <div
      role="group"
      aria-label={label}
      className="flex w-fit max-w-full overflow-x-auto rounded-lg border bg-sunken p-0.5"
    >
      {tabs.map((tab) => (
        <button
          key={tab.value}
          type="button"
          aria-pressed={tab.value === value}
          onClick={() => onChange(tab.value)}
          className={clsx(
            "flex h-7.5 items-center gap-1.5 rounded-md px-2.5 text-[13px] font-medium whitespace-nowrap -outline-offset-2 sm:px-3 pointer-coarse:h-9",
            tab.value === value ? "bg-surface shadow-xs ring-1 ring-line" : "text-muted hover:text-ink",
          )}
        >
          {tab.label}
        </button>
      ))}
    </div>
  );
}
