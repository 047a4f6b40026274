import clsx from "clsx";
import { ListFilter } from "lucide-react";
import { useState, type ReactNode } from "react";
import type { Filters } from "@/components/data/use-url-filters";
import { Button } from "./button";
import { Field, Select } from "./field";
import { TextFilter, TimeFilter } from "./filter-inputs";

export interface FilterSpec<Name extends string = string> {
  name: Name;
  label: string;
  /** Free text unless it is a time or has options. */
  time?: "start" | "end";
  options?: [value: string, label: string][];
  placeholder?: string;
}

interface FilterBarProps<Name extends string> {
  specs: FilterSpec<Name>[];
  filters: Filters<Name>;
  onChange: (change: Partial<Filters<Name>>) => void;
}

export function FilterBar<Name extends string>({
  specs,
  filters,
  onChange,
}: FilterBarProps<Name>): ReactNode {
  const [open, setOpen] = useState(false);
  const set = (names: Name[], value: string): void =>
    onChange(Object.fromEntries(names.map((name) => [name, value])) as Filters<Name>);
  const used = specs.map(({ name }) => name).filter((name) => filters[name]);
  return (
    <div role="search" className="mb-4 grid items-end gap-3 text-[13px] sm:grid-cols-3 lg:flex">
      <Button aria-expanded={open} className="sm:hidden" onClick={() => setOpen(!open)}>
        <ListFilter /> Filters{used.length > 0 && ` (${used.length})`}
      </Button>
      {specs.map(({ name, label, time, options, placeholder }) => {
        const text = { value: filters[name], onChange: (value: string) => set([name], value) };
        return (
          <Field
            key={name}
            label={label}
            className={clsx(time ? "lg:w-52" : "flex-1", !open && "max-sm:hidden")}
          >
            {options ? (
              <Select value={filters[name]} onChange={(event) => set([name], event.target.value)}>
                <option value="">Any</option>
                {options.map(([value, wording]) => (
                  <option key={value} value={value}>
                    {wording}
                  </option>
                ))}
              </Select>
            ) : time ? (
              <TimeFilter edge={time} {...text} />
            ) : (
              <TextFilter placeholder={placeholder} {...text} />
            )}
          </Field>
        );
      })}
      <Button
        variant="ghost"
        disabled={used.length === 0}
        className="max-lg:disabled:hidden"
        onClick={() => set(used, "")}
      >
        Clear
      </Button>
    </div>
  );
}

export const TIME_RANGE: FilterSpec<"since" | "until">[] = [
  { name: "since", label: "From", time: "start" },
  { name: "until", label: "Until", time: "end" },
];
