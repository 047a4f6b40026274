import { useState, type ReactNode } from "react";
import { useField } from "@/components/form/context";
import { FieldNotes } from "@/components/form/field-notes";
import { TextField } from "@/components/form/fields";
import { AMOUNT, OPTIONAL_TEXT } from "@/components/form/formats";
import { same } from "@/components/form/merge";
import { Checkbox, Field, Fieldset, Input, Textarea } from "@/components/ui/field";
import type { SanitizePreset } from "@/lib/base/masking/sanitize-presets";
import { PRESET_PHRASES } from "@/lib/engine/sentence";
import type { Sanitize } from "@/lib/engine/stored-sanitize";
import { readPath, splitList, writePath } from "../clause-text";
import { valueInWords } from "../wording";
import { EditableField } from "./editable-field";

const PERSONAL: SanitizePreset[] = ["email", "ssn_us", "credit_card"];
const CREDENTIALS = (Object.keys(PRESET_PHRASES) as SanitizePreset[]).filter(
  (name) => !PERSONAL.includes(name),
);

const readLines = (text: string): string[] => text.split("\n").filter((line) => line.trim());

export function SanitizeFields(): ReactNode {
  const { value, set } = useField<Sanitize | null>("sanitize");
  const { presets = [], patterns = [] } = value ?? {};
  const box = (label: string, names: SanitizePreset[]): ReactNode => (
    <Checkbox
      key={label}
      label={label}
      checked={names.every((name) => presets.includes(name))}
      onChange={({ target }) => {
        const others = presets.filter((name) => !names.includes(name));
        set({ patterns, presets: target.checked ? [...others, ...names] : others });
      }}
    />
  );
  const [typed, setTyped] = useState("");
  return (
    <>
      <Fieldset legend="Personal data to take out">
        <div className="grid sm:grid-cols-2">{PERSONAL.map((name) => box(PRESET_PHRASES[name], [name]))}</div>
      </Fieldset>
      <Fieldset legend="Credentials to take out">
        {box("all of these", CREDENTIALS)}
        <div className="grid pl-6 sm:grid-cols-2">
          {CREDENTIALS.map((name) => box(PRESET_PHRASES[name], [name]))}
        </div>
      </Fieldset>
      <Field
        label="Patterns of your own"
        hint="One RE2 regular expression a line."
        notes={<FieldNotes<Sanitize> name="sanitize" show={(each) => valueInWords("sanitize", each)} />}
      >
        <Textarea
          rows={2}
          className="font-mono"
          spellCheck={false}
          value={same(readLines(typed), patterns) ? typed : patterns.join("\n")}
          onChange={({ target }) => {
            setTyped(target.value);
            set({ presets, patterns: readLines(target.value) });
          }}
        />
      </Field>
    </>
  );
}

export function CapFields(): ReactNode {
  return (
    <TextField
      name="cap_cost_cents"
      label="Cap in cents"
      hint="For each key and run; for each key and UTC day where calls name no run."
      inputMode="decimal"
      placeholder="500"
      className="max-w-48"
      format={AMOUNT}
    />
  );
}

/** With none named, all are shown. */
function readShown(text: string): string[] {
  const paths = splitList(text).map(readPath);
  return paths.length > 0 ? paths : ["$"];
}

export function ReviewFields(): ReactNode {
  const { value: paths, set, invalid } = useField<string[]>("show_args");
  const [typed, setTyped] = useState("");
  return (
    <>
      <div className="grid items-start gap-2 sm:grid-cols-2 sm:gap-x-4">
        <Checkbox
          label="Show arguments to reviewers"
          hint="Credentials are masked."
          checked={paths.length > 0}
          onChange={({ target }) => set(target.checked ? readShown(typed) : [])}
        />
        {paths.length > 0 && (
          <Input
            aria-label="Only these arguments"
            aria-invalid={invalid}
            placeholder="All, or only: amount, customer"
            value={
              same(readShown(typed), paths)
                ? typed
                : same(paths, ["$"])
                  ? ""
                  : paths.map(writePath).join(", ")
            }
            onChange={({ target }) => {
              setTyped(target.value);
              set(readShown(target.value));
            }}
          />
        )}
        <div className="col-span-full empty:hidden">
          <FieldNotes<string[]> name="show_args" show={(each) => valueInWords("show_args", each)} />
        </div>
      </div>
      <EditableField />
      <TextField
        name="notes"
        label="Note for reviewers"
        rows={2}
        placeholder="What to check before approving"
        format={OPTIONAL_TEXT}
      />
    </>
  );
}
