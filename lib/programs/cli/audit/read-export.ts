import { isUtf8 } from "node:buffer";
import { createReadStream } from "node:fs";
import { JsonError, parseRecord } from "@/lib/base/json/parse";
import { isJsonObject, type JsonValue } from "@/lib/base/json/value";
import { checkpointSchema, type LogRecord } from "@/lib/features/audit/checkpoint";
import type { AuditView } from "@/lib/features/audit/view";
import { fileError, NOT_UTF8, unreadable } from "@/lib/programs/policy-file/file-error";
import { linesOf } from "../mcp/lines";
import { csvParserFor } from "./csv-rows";

const MAX_LINE_MIB = 16;
const NOT_AN_EXPORT =
  "this is not an audit export, which starts with a JSON object or with its own CSV header. Use the file as it was downloaded.";
const BARE_CR = "its lines end in a bare carriage return. Save it with LF or CRLF line endings.";

export type Line = { line: number } & ({ record: LogRecord } | { record: null; fault: string });
type Parser = (text: string) => JsonValue | undefined;

async function* bytesOf(file: string): AsyncGenerator<Buffer> {
  try {
    yield* createReadStream(file);
  } catch (error) {
    throw unreadable(file, error);
  }
  // An editor may have dropped the last one.
  yield Buffer.from("\n");
}

/** An entry's hash covers all its other fields, so their shape needs no check. */
function toRecord(value: JsonValue): LogRecord {
  if (isJsonObject(value) && !("signature" in value) && Number.isInteger(value.seq))
    return value as AuditView;
  const { data } = checkpointSchema.safeParse(value);
  if (!data) throw new Error("it is neither an entry nor a checkpoint");
  return data;
}

function readLine(line: number, text: string, parser: Parser): Line | undefined {
  try {
    const value = parser(text);
    return value === undefined ? undefined : { line, record: toRecord(value) };
  } catch (error) {
    if (error instanceof JsonError)
      return { line, record: null, fault: `its JSON is damaged (${error.problem})` };
    const fault = "code" in (error as Error) ? "its quotes do not pair up" : (error as Error).message;
    return { line, record: null, fault };
  }
}

/** Streams an export's records. Both formats have one a line, so a damaged line spoils no other. */
export async function* readExport(file: string): AsyncGenerator<Line> {
  const decoder = new TextDecoder();
  let line = 0;
  let parser: Parser | undefined;
  for await (const bytes of linesOf(bytesOf(file), MAX_LINE_MIB * 2 ** 20)) {
    line++;
    if (!bytes) throw fileError(file, line, `the line is longer than ${MAX_LINE_MIB} MiB.`);
    if (!isUtf8(bytes)) {
      if (!parser) throw fileError(file, line, NOT_UTF8);
      yield { line, record: null, fault: "it is not UTF-8 text" };
      continue;
    }
    const text = decoder.decode(bytes).replace(/\r?\n$/, "");
    if (text.trim() === "") continue;
    if (!parser && /\r./.test(text)) throw fileError(file, line, BARE_CR);
    if (!parser && (parser = csvParserFor(text, (why) => fileError(file, line, why)))) continue;
    if (!parser && !text.trimStart().startsWith("{")) throw fileError(file, line, NOT_AN_EXPORT);
    const read = readLine(line, text, (parser ??= parseRecord));
    if (read) yield read;
  }
}
