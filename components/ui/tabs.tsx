import clsx from "clsx";
import { useEffect, useRef, type ReactNode } from "react";

interface TabsProps {
  label: string;
  tabs: readonly { value: string; label: ReactNode }[];
  value: string;
  onChange: (value: string) => void;
}

/** Chooses one of a few views; the caller draws the chosen one. */
export function Tabs({ label, tabs, value, onChange }: TabsProps): ReactNode {
  const strip = useRef<HTMLDivElement>(null);
  // On a phone the chosen tab can lie past the edge. `scrollIntoView` would move the page too.
  useEffect(() => {
    const chosen = strip.current?.querySelector("[aria-pressed=true]")?.getBoundingClientRect();
    const shown = strip.current?.getBoundingClientRect();
    if (chosen && shown)
      strip.current?.scrollBy(
        Math.max(0, chosen.right - shown.right) + Math.min(0, chosen.left - shown.left),
        0,
      );
  }, [value]);
  return (
    <div
      ref={strip}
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
