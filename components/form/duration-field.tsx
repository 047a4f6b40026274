import { useState, type ReactNode } from "react";
import { Field, Input, Select } from "@/components/ui/field";
import { TIME_UNITS } from "@/components/ui/time";
import { useField } from "./context";
import { FieldNotes } from "./field-notes";
import type { BoundProps } from "./fields";

type Entry = { count: string; unit: number };

/** The largest unit that divides the time. */
function unitOf(seconds: number | null): (typeof TIME_UNITS)[number] {
  if (seconds === null) return TIME_UNITS[2];
  return TIME_UNITS.find((unit) => seconds > 0 && seconds % unit.seconds === 0) ?? TIME_UNITS[3];
}

export function durationInWords(seconds: number | null): string {
  if (seconds === null) return "";
  const unit = unitOf(seconds);
  const count = seconds / unit.seconds;
  return `${count} ${count === 1 ? unit.name.slice(0, -1) : unit.name}`;
}

function secondsOf({ count, unit }: Entry): number | null {
  return count === "" ? null : Math.round(Number(count) * unit);
}

interface DurationProps {
  name?: string;
  /** That of the Field around it. */
  label: string;
  /** With one it may be left empty, which is null. */
  placeholder?: string;
  value: number | null;
  invalid: boolean;
  onChange: (seconds: number | null) => void;
}

export function DurationInput({
  name,
  label,
  placeholder,
  value,
  invalid,
  onChange,
}: DurationProps): ReactNode {
  const [typed, setTyped] = useState<Entry | null>(null);
  const unit = unitOf(value).seconds;
  const entry =
    typed && secondsOf(typed) === value ? typed : { count: value === null ? "" : String(value / unit), unit };
  const take = (change: Partial<Entry>): void => {
    setTyped({ ...entry, ...change });
    onChange(secondsOf({ ...entry, ...change }));
  };
  return (
    <div className="flex max-w-sm gap-2">
      <Input
        name={name}
        type="number"
        min={0}
        step="any"
        required={!placeholder}
        placeholder={placeholder}
        aria-invalid={invalid}
        value={entry.count}
        onChange={({ target }) => take({ count: target.value })}
      />
      <Select
        id={undefined}
        aria-label={`Unit of ${label}`}
        value={entry.unit}
        onChange={({ target }) => take({ unit: Number(target.value) })}
      >
        {TIME_UNITS.map((each) => (
          <option key={each.name} value={each.seconds}>
            {each.name}
          </option>
        ))}
      </Select>
    </div>
  );
}

/** A number of seconds. With a placeholder it may be left empty, which is null. */
export function DurationField({
  name,
  label,
  hint,
  placeholder,
}: BoundProps & { placeholder?: string }): ReactNode {
  const { value, set, invalid } = useField<number | null>(name);
  return (
    <Field label={label} hint={hint} notes={<FieldNotes name={name} show={durationInWords} />}>
      <DurationInput {...{ name, label, placeholder, value, invalid }} onChange={set} />
    </Field>
  );
}
