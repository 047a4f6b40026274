import { useId, type ReactNode } from "react";
import { Input, Select, Textarea } from "@/components/ui/field";
import type { JsonValue } from "@/lib/base/json/value";
import { splitInvisible } from "@/lib/base/masking/invisible";
import { isSameValue } from "@/lib/engine/edits";
import { boxFor, writeTyped, type Box } from "./typed-value";
import type { EditField } from "./use-edits";
import { nameOf, ValueText } from "./value-text";

const MAX_ROWS = 8;

/** The count shows that two addresses with a comma between them are one item. */
function hintFor(box: Box, value: JsonValue): string | null {
  if (box === "lines" && Array.isArray(value))
    return `One on each line: ${value.length} ${value.length === 1 ? "item" : "items"}.`;
  return box === "json" ? "As JSON." : null;
}

/** Says what will be sent wherever the box could give another idea of it. */
function Note({ field: { original, text, value, problem } }: { field: EditField }): ReactNode {
  const box = boxFor(original);
  if (value === undefined) return <span className="font-medium text-bad">{problem}</span>;
  const isReread = (box === "number" || box === "line") && writeTyped(value) !== text.trim();
  const hidesSome = splitInvisible(text).some(({ codePoint }) => codePoint !== undefined);
  if (isSameValue(original, value) || !(isReread || hidesSome)) return hintFor(box, value);
  return (
    <>
      Will be <ValueText value={value} />
    </>
  );
}

interface EditBoxProps {
  field: EditField;
  onType: (text: string) => void;
  readOnly: boolean;
  autoFocus: boolean;
}

/** One value, beside its original. */
export function EditBox({ field, onType, readOnly, autoFocus }: EditBoxProps): ReactNode {
  const id = useId();
  const { path, original, text, problem } = field;
  const box = boxFor(original);
  const control = {
    id,
    autoFocus,
    value: text,
    className: "font-mono",
    "aria-invalid": problem !== undefined,
    "aria-describedby": `${id}-was ${id}-note`,
    onChange: ({ target }: { target: { value: string } }) => readOnly || onType(target.value),
  };
  const typing = { ...control, readOnly, spellCheck: false, autoCapitalize: "off", autoCorrect: "off" };
  const isShort = box === "number" || box === "boolean" || box === "line";
  const rows = Math.min(MAX_ROWS, Math.max(2, text.split("\n").length, Math.ceil(text.length / 40)));
  return (
    <div
      className={`grid gap-x-3 gap-y-1 text-[13px] ${isShort && box !== "line" ? "grid-cols-2" : "sm:grid-cols-2"}`}
    >
      <label htmlFor={id} className="col-span-full font-mono font-medium wrap-anywhere">
        {nameOf(path)}
      </label>
      <p id={`${id}-was`} className="min-w-0 rounded-lg bg-sunken px-3 py-2 text-muted">
        <span className="line-clamp-8">
          Was{" "}
          <span className="font-mono">
            <ValueText value={original} />
          </span>
        </span>
      </p>
      {box === "boolean" ? (
        <Select {...control}>
          <option>true</option>
          <option>false</option>
        </Select>
      ) : isShort ? (
        <Input
          {...typing}
          inputMode={box === "number" && Number(String(original)) >= 0 ? "decimal" : "text"}
        />
      ) : (
        <Textarea {...typing} rows={rows} />
      )}
      <p
        id={`${id}-note`}
        aria-live="polite"
        className="col-span-full text-muted empty:hidden sm:col-start-2"
      >
        <Note field={field} />
      </p>
    </div>
  );
}
