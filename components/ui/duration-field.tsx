import type { ReactNode } from "react";
import { Field, Input, Select } from "./field";
import type { FormValues } from "./form";
import { TIME_UNITS } from "./time";

export function readSeconds({ text }: FormValues, name: string): number {
  return Math.round(Number(text(name)) * Number(text(`${name}_unit`)));
}

/** A number of seconds, shown in the largest unit that divides it. */
export function DurationField({
  name,
  label,
  hint,
  seconds,
}: {
  name: string;
  label: string;
  hint?: string;
  seconds: number;
}): ReactNode {
  const unit = TIME_UNITS.find((each) => seconds > 0 && seconds % each.seconds === 0)?.seconds ?? 1;
  return (
    <Field label={label} hint={hint}>
      <div className="flex max-w-sm gap-2">
        <Input name={name} type="number" min={0} step="any" required defaultValue={seconds / unit} />
        <Select id={undefined} name={`${name}_unit`} aria-label={`Unit of ${label}`} defaultValue={unit}>
          {TIME_UNITS.map((each) => (
            <option key={each.name} value={each.seconds}>
              {each.name}
            </option>
          ))}
        </Select>
      </div>
    </Field>
  );
}
