import { Plus, X } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Checkbox, Fieldset, Input, Select } from "@/components/ui/field";
import type { Clause } from "@/lib/engine/clause-schema";
import { OPERATOR_PHRASES } from "@/lib/engine/describe";
import type { OperatorName } from "@/lib/engine/operators/table";
import { OPERANDS, readOperand, readPath, writeOperand, writePath } from "./clause-text";

/** The text as typed sits beside the clause, so that a value nobody edits is never read anew. */
type Row = { clause: Clause; path: string; value: string };

const toRow = (clause: Clause): Row => ({
  clause,
  path: writePath(clause.path),
  value: writeOperand(clause.op, clause.value),
});
const CODE = { className: "font-mono", spellCheck: false, autoCapitalize: "off" };
const CASED: OperatorName[] = ["eq", "in", "contains", "regex", "path_under", "command"];

function ClauseRow({
  row,
  name,
  onChange,
}: {
  row: Row;
  name: string;
  onChange: (row: Row | null) => void;
}): ReactNode {
  const { clause } = row;
  const operand = OPERANDS[clause.op];
  const set = (change: Partial<Clause>, typed: Partial<Row> = {}): void =>
    onChange({ ...row, ...typed, clause: { ...clause, ...change } });
  return (
    <div role="group" aria-label={name} className="flex gap-1 rounded-lg bg-sunken p-2.5 pr-1">
      <div className="grid min-w-0 flex-1 gap-2 sm:grid-cols-3">
        <Input
          {...CODE}
          aria-label="Argument"
          placeholder="amount"
          value={row.path}
          onChange={({ target }) => set({ path: readPath(target.value) }, { path: target.value })}
        />
        <Select
          aria-label="Test"
          value={`${clause.op}${clause.negate ? " not" : ""}`}
          onChange={({ target }) => {
            const [op, not] = target.value.split(" ") as [OperatorName, string?];
            set({ op, negate: Boolean(not), value: readOperand(op, row.value) });
          }}
        >
          {["", " not"].map((suffix, form) => (
            <optgroup key={suffix} label={suffix ? "The opposite" : "The argument"}>
              {Object.entries(OPERATOR_PHRASES).map(([op, phrases]) => (
                <option key={op} value={op + suffix}>
                  {phrases[form]}
                </option>
              ))}
            </optgroup>
          ))}
        </Select>
        {operand.kind !== "none" && (
          <Input
            {...CODE}
            aria-label="Value"
            placeholder={operand.example}
            value={row.value}
            onChange={({ target }) =>
              set({ value: readOperand(clause.op, target.value) }, { value: target.value })
            }
          />
        )}
        <div className="col-span-full flex flex-wrap items-center gap-x-4 text-[13px] text-muted">
          <Checkbox
            label="Required: if it is missing, play safe"
            checked={clause.required ?? false}
            onChange={({ target }) => set({ required: target.checked })}
          />
          {(CASED.includes(clause.op) || clause.ignore_case) && (
            <Checkbox
              label="Ignore case"
              checked={clause.ignore_case ?? false}
              onChange={({ target }) => set({ ignore_case: target.checked })}
            />
          )}
          {operand.list && <span>Separate values with commas.</span>}
        </div>
      </div>
      <Button
        variant="ghost"
        size="small"
        className="mt-1"
        aria-label={`Remove ${name.toLowerCase()}`}
        onClick={() => onChange(null)}
      >
        <X />
      </Button>
    </div>
  );
}

export function ClauseBuilder({
  clauses,
  onChange,
}: {
  clauses: Clause[];
  onChange: (clauses: Clause[]) => void;
}): ReactNode {
  const [rows, setRows] = useState(() => clauses.map(toRow));
  const update = (next: Row[]): void => {
    setRows(next);
    onChange(next.map((row) => row.clause));
  };
  return (
    <Fieldset legend="Only when">
      <div className="flex flex-col gap-2">
        <p className="text-[13px] text-muted">
          {rows.length === 0
            ? "With no condition, the rule matches every call to the tool."
            : "Every condition must hold. An argument that is unreadable, or required and missing, fires a rule that stops calls and never one that lets them through."}
        </p>
        {rows.map((row, index) => (
          <ClauseRow
            key={index}
            row={row}
            name={`Condition ${index + 1}`}
            onChange={(next) => update(next ? rows.with(index, next) : rows.toSpliced(index, 1))}
          />
        ))}
        <Button
          size="small"
          className="self-start"
          onClick={() => update([...rows, toRow({ path: "", op: "eq", value: null })])}
        >
          <Plus /> Add condition
        </Button>
      </div>
    </Fieldset>
  );
}
