import { useState, type ReactNode } from "react";
import { Checkbox, Field, Fieldset, Input, Textarea } from "@/components/ui/field";
import type { RuleDefinition } from "@/lib/engine/rule-schema";
import { PRESET_PHRASES } from "@/lib/engine/sentence";
import type { SanitizePreset } from "@/lib/masking/sanitize-presets";
import { readPath, splitList, writePath } from "./clause-text";

export interface FieldsProps {
  draft: RuleDefinition;
  set: (change: Partial<RuleDefinition>) => void;
}

export function SanitizeFields({ draft, set }: FieldsProps): ReactNode {
  const { presets = [], patterns = [] } = draft.sanitize ?? {};
  return (
    <>
      <Fieldset legend="Take out">
        <div className="grid sm:grid-cols-2">
          {(Object.entries(PRESET_PHRASES) as [SanitizePreset, string][]).map(([name, label]) => (
            <Checkbox
              key={name}
              label={label}
              checked={presets.includes(name)}
              onChange={({ target }) =>
                set({
                  sanitize: {
                    patterns,
                    presets: target.checked ? [...presets, name] : presets.filter((each) => each !== name),
                  },
                })
              }
            />
          ))}
        </div>
      </Fieldset>
      <Field label="Patterns of your own" hint="One RE2 regular expression a line.">
        <Textarea
          rows={2}
          className="font-mono"
          spellCheck={false}
          defaultValue={patterns.join("\n")}
          onChange={({ target }) =>
            set({ sanitize: { presets, patterns: target.value.split("\n").filter((line) => line.trim()) } })
          }
        />
      </Field>
    </>
  );
}

export function CapFields({ draft, set }: FieldsProps): ReactNode {
  return (
    <Field
      label="Cap in cents"
      hint="For each key and run; for each key and UTC day where calls name no run."
    >
      <Input
        type="number"
        min={0}
        step="any"
        placeholder="500"
        className="max-w-48"
        defaultValue={draft.cap_cost_cents ?? ""}
        onChange={({ target }) => set({ cap_cost_cents: target.value === "" ? null : Number(target.value) })}
      />
    </Field>
  );
}

export function ReviewFields({ draft, set }: FieldsProps): ReactNode {
  const [only, setOnly] = useState(() =>
    draft.show_args.includes("$") ? "" : draft.show_args.map(writePath).join(", "),
  );
  const show = (text: string): void => {
    const paths = splitList(text).map(readPath);
    setOnly(text);
    set({ show_args: paths.length > 0 ? paths : ["$"] });
  };
  const shown = draft.show_args.length > 0;
  return (
    <>
      <div className="grid items-start gap-2 sm:grid-cols-2 sm:gap-4">
        <Checkbox
          label="Show arguments to reviewers"
          hint="Credentials are masked."
          checked={shown}
          onChange={({ target }) => (target.checked ? show(only) : set({ show_args: [] }))}
        />
        {shown && (
          <Input
            aria-label="Only these arguments"
            placeholder="All, or only: amount, customer"
            value={only}
            onChange={({ target }) => show(target.value)}
          />
        )}
      </div>
      <Field label="Note for reviewers">
        <Textarea
          rows={2}
          placeholder="What to check before approving"
          value={draft.notes ?? ""}
          onChange={({ target }) => set({ notes: target.value })}
        />
      </Field>
    </>
  );
}
