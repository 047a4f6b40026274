"use client";
import { useState, type ComponentProps, type ReactNode } from "react";
import { Checkbox, Field, Fieldset, Input, Select, Textarea } from "@/components/ui/field";
import { useField } from "./context";
import { FieldNotes } from "./field-notes";
import { AS_TYPED, TEXT, type Format } from "./formats";
import { same } from "./merge";

export interface BoundProps {
  /** The member of the form's values. */
  name: string;
  label: string;
  hint?: ReactNode;
}

export interface Choice<V> {
  value: V;
  label: string;
  hint?: ReactNode;
}

type TextProps<V> = BoundProps &
  Omit<ComponentProps<"input"> & ComponentProps<"textarea">, "ref" | "value" | "onChange"> & {
    /** By default, trimmed text; for a password, the text as typed. */
    format?: Format<V>;
    /** Never stored in the browser. A password always is. */
    writeOnly?: boolean;
  };

/** A text box, of several lines if it has `rows`. */
export function TextField<V = string>({ label, hint, format, writeOnly, ...box }: TextProps<V>): ReactNode {
  const password = box.type === "password";
  const { write, read } = format ?? ((password ? AS_TYPED : TEXT) as unknown as Format<V>);
  const { value, set, invalid } = useField<V>(box.name, { writeOnly: writeOnly ?? password });
  // "1." and "a, " stay as they are typed, for as long as they mean the form's value.
  const [typed, setTyped] = useState<string | null>(null);
  const text = typed !== null && same(read(typed), value) ? typed : write(value);
  const take = (entered: string): void => {
    setTyped(entered);
    set(read(entered));
  };
  // What a person or a password manager put in before the page's scripts had loaded.
  const [adopt] = useState(() => (element: HTMLInputElement | HTMLTextAreaElement | null) => {
    if (element?.value && element.value !== element.defaultValue) take(element.value);
  });
  const Box = box.rows ? Textarea : Input;
  return (
    <Field label={label} hint={hint} notes={<FieldNotes name={box.name} show={write} />}>
      <Box
        {...box}
        ref={adopt}
        aria-invalid={invalid}
        value={text}
        onChange={({ target }: { target: { value: string } }) => take(target.value)}
      />
    </Field>
  );
}

export function CheckField({
  name,
  label,
  hint,
  writeOnly,
  disabled,
}: BoundProps & { writeOnly?: boolean; disabled?: boolean }): ReactNode {
  const { value, set } = useField<boolean>(name, { writeOnly });
  return (
    <div className="space-y-1.5">
      <Checkbox {...{ name, label, hint, disabled }} checked={value} onChange={() => set(!value)} />
      <FieldNotes name={name} />
    </div>
  );
}

/** Several boxes, whose value is the list of those that are ticked. */
export function ChecksField({ name, label, choices }: BoundProps & { choices: Choice<string>[] }): ReactNode {
  const { value: ticked, set } = useField<string[]>(name);
  const toggle = (value: string): void =>
    set(ticked.includes(value) ? ticked.filter((each) => each !== value) : [...ticked, value]);
  return (
    <Fieldset legend={label}>
      {choices.map((choice) => (
        <Checkbox
          key={choice.value}
          name={name}
          {...choice}
          checked={ticked.includes(choice.value)}
          onChange={() => toggle(choice.value)}
        />
      ))}
      <FieldNotes name={name} />
    </Fieldset>
  );
}

/** One of several values. The chosen one's hint takes the place of the field's. */
export function SelectField<V extends string | number | null>({
  name,
  label,
  hint,
  choices,
}: BoundProps & { choices: Choice<V>[] }): ReactNode {
  const { value, set, invalid } = useField<V>(name);
  const choiceOf = (wanted: V): Choice<V> =>
    choices.find((choice) => choice.value === wanted) ?? { value: wanted, label: "…" };
  const chosen = choiceOf(value);
  // A list that lacks the value would show its first entry instead.
  const listed = choices.includes(chosen) ? choices : [...choices, chosen];
  return (
    <Field
      label={label}
      hint={chosen.hint ?? hint}
      notes={<FieldNotes<V> name={name} show={(each) => choiceOf(each).label} />}
    >
      <Select
        name={name}
        aria-invalid={invalid}
        value={value ?? ""}
        onChange={({ target }) => set((listed[target.selectedIndex] ?? chosen).value)}
      >
        {listed.map((choice) => (
          <option key={choice.value ?? ""} value={choice.value ?? ""}>
            {choice.label}
          </option>
        ))}
      </Select>
    </Field>
  );
}
