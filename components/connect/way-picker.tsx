import clsx from "clsx";
import type { ReactNode } from "react";
import { Select } from "@/components/ui/field";
import { WAYS } from "./ways/all";

/** A list beside the steps, or a menu above them where there is no room. */
export function WayPicker({ value, onChange }: { value: string; onChange: (id: string) => void }): ReactNode {
  return (
    <div>
      <Select
        aria-label="Way in"
        className="lg:hidden"
        value={value}
        onChange={(event) => onChange(event.target.value)}
      >
        {WAYS.map(({ group, snippets }) => (
          <optgroup key={group} label={group}>
            {snippets.map(({ id, label }) => (
              <option key={id} value={id}>
                {label}
              </option>
            ))}
          </optgroup>
        ))}
      </Select>
      <div className="space-y-4 max-lg:hidden">
        {WAYS.map(({ group, snippets }) => (
          <div key={group} role="group" aria-label={group} className="flex flex-col gap-0.5">
            <p className="px-2.5 py-1 text-xs text-muted">{group}</p>
            {snippets.map(({ id, label }) => (
              <button
                key={id}
                type="button"
                aria-pressed={id === value}
                onClick={() => onChange(id)}
                className={clsx(
                  "h-7.5 rounded-md px-2.5 text-left text-[13px] pointer-coarse:h-9",
                  id === value ? "bg-accent-soft font-semibold text-accent" : "font-medium hover:bg-sunken",
                )}
              >
                {label}
              </button>
            ))}
          </div>
        ))}
      </div>
    </div>
  );
}
