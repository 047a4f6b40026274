import { stringify } from "csv-stringify/sync";
import { parseRecord } from "@/lib/base/json/parse";
import { isJsonObject, type JsonObject, type JsonValue } from "@/lib/base/json/value";
import { stringifyJson } from "@/lib/base/json/write";

export const CSV_COLUMNS = [
  "type",
  "workspace_id",
  "seq",
  "at",
  "action",
  "actor_name",
  "target_name",
  "reason",
  "actor",
  "target",
  "details",
  "prev_hash",
  "hash",
  "public_key",
  "signature",
] as const;

const JSON_COLUMNS = new Set(["workspace_id", "seq", "actor", "target", "details"]);

/** Columns that repeat a member of a JSON column, for people who read the file in a spreadsheet. */
const COPIES: Record<string, [column: string, member: string]> = {
  actor_name: ["actor", "name"],
  target_name: ["target", "name"],
  reason: ["details", "reason"],
};

/** Where semicolons separate cells, a spreadsheet starts one at each, whatever the quotes around it. */
const SEMICOLON_FORMULA = /;(?=[\s"\\]*[=+\-@＝＋－＠])/g;
/** Text that may be taken for a formula, a number, a date or a truth value. */
const NOT_PLAIN = /^\P{L}|^\p{L}+\P{L}*\d|^(true|false)$/iu;
/** A hash that reads as a number, as the 64 zeros before the first entry do. */
const NUMERIC = /^\d+(e\d+)?$/;

/** On one line, so that a change of line endings cannot reach into a cell. */
function copyOf(record: JsonObject, [column, member]: [string, string]): string {
  const parent = record[column];
  const value = isJsonObject(parent) ? parent[member] : null;
  if (typeof value !== "string") return "";
  return value
    .replace(/[\p{Cc}\p{Cs}]/gu, " ")
    .trim()
    .replace(SEMICOLON_FORMULA, ";'");
}

function cellOf(record: JsonObject, column: string): JsonValue | undefined {
  const [source, value] = [COPIES[column], record[column]];
  if (source) {
    const copy = copyOf(record, source);
    return NOT_PLAIN.test(copy) ? `'${copy}` : copy;
  }
  if (column === "type") return value ?? "entry";
  if (JSON_COLUMNS.has(column) && value !== undefined)
    return stringifyJson(value).replace(SEMICOLON_FORMULA, "\\u003b");
  return typeof value === "string" && NUMERIC.test(value) ? `'${value}` : value;
}

export const CSV_HEADER = stringify([[...CSV_COLUMNS]], { bom: true });

export function toCsv(records: JsonObject[]): string {
  const rows = records.map((record) => CSV_COLUMNS.map((column) => cellOf(record, column)));
  return stringify(rows, { escape_formulas: true, quoted_match: ";" });
}

/** The record in a row. No hash covers the copies, so one that differs from its source is refused. */
export function fromCsv(cells: string[]): JsonObject {
  const record: JsonObject = {};
  CSV_COLUMNS.forEach((column, index) => {
    const cell = cells[index];
    if (cell && !COPIES[column])
      record[column] = JSON_COLUMNS.has(column) ? parseRecord(cell) : cell.replace(/^'/, "");
  });
  CSV_COLUMNS.forEach((column, index) => {
    const copy = COPIES[column] && copyOf(record, COPIES[column]);
    // The apostrophe is the one that keeps a cell as text.
    if (copy !== undefined && cells[index] !== copy && cells[index] !== `'${copy}`)
      throw new Error(`its ${column} cell differs from the record`);
  });
  if (record.type === "entry") delete record.type;
  return record;
}
