import { parse } from "csv-parse/sync";
import type { JsonObject } from "@/lib/base/json/value";
import { CSV_COLUMNS, fromCsv } from "@/lib/features/audit/csv";

const COLUMNS: readonly string[] = CSV_COLUMNS;

/**
 * The parser for the rows under this line, if it is an export's header. A spreadsheet may have changed the
 * delimiter or moved columns, but text that no signature covers is refused.
 */
export function csvParserFor(
  header: string,
  refusal: (why: string) => Error,
): ((row: string) => JsonObject | undefined) | undefined {
  const delimiter = /[,;\t]/.exec(header)?.[0] ?? ",";
  const names = header.split(delimiter).map((name) => name.replaceAll('"', "").trim().toLowerCase());
  if (header.includes("{") || !names.includes("prev_hash")) return undefined;

  const missing = COLUMNS.find((column) => !names.includes(column));
  if (missing) throw refusal(`the column "${missing}" is missing. Use the file as it was downloaded.`);
  const places = COLUMNS.map((column) => names.indexOf(column));
  const strayIn = (cells: string[]): string | undefined =>
    cells.find((cell, at) => cell && !places.includes(at));
  const extra = strayIn(names);
  if (extra)
    throw refusal(`the column ${JSON.stringify(extra)} was added, and no signature covers it. Remove it.`);

  return (row) => {
    const [cells = []] = parse(row, { delimiter, trim: delimiter !== "\t", record_delimiter: "\n" });
    if (!cells.some(Boolean)) return undefined;
    if (strayIn(cells)) throw new Error("it has a cell outside the export's columns");
    return fromCsv(places.map((at) => cells[at] ?? ""));
  };
}
