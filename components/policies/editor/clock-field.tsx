import { useState, type ReactNode } from "react";
import { Field, Input, Select } from "@/components/ui/field";
import { TIME_UNITS } from "@/components/ui/time";

interface ClockProps {
  label: string;
  /** Null leaves the clock to the workspace. */
  seconds: number | null;
  onChange: (seconds: number | null) => void;
}

export function ClockField({ label, seconds, onChange }: ClockProps): ReactNode {
  const [typed, setTyped] = useState<{ unit: number; count: string }>(() => {
    const unit = TIME_UNITS.find((each) => (seconds ?? 60) % each.seconds === 0)?.seconds ?? 1;
    return { unit, count: seconds === null ? "" : String(seconds / unit) };
  });
  const update = (next: typeof typed): void => {
    setTyped(next);
    onChange(next.count === "" ? null : Math.round(Number(next.count) * next.unit));
  };
  return (
    <Field label={label} hint="Empty uses the workspace's setting.">
      <div className="flex gap-2">
        <Input
          type="number"
          min={0}
          step="any"
          value={typed.count}
          onChange={({ target }) => update({ ...typed, count: target.value })}
        />
        <Select
          id={undefined}
          aria-label={`Unit of ${label}`}
          value={typed.unit}
          onChange={({ target }) => update({ ...typed, unit: Number(target.value) })}
        >
          {TIME_UNITS.map((unit) => (
            <option key={unit.name} value={unit.seconds}>
              {unit.name}
            </option>
          ))}
        </Select>
      </div>
    </Field>
  );
}
