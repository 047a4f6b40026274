import { readJson, writeJson } from "@/components/policies/json-text";
import { readNumber, type JsonValue } from "@/lib/base/json/value";
import { stringifyJson } from "@/lib/base/json/write";
import { kindOf, typeFault } from "@/lib/engine/edits";
import { MAX_VALUE_BYTES } from "@/lib/engine/shown-args";
import { readTypedNumber } from "./typed-number";

/** The control in which a value is typed. `lines` is a list of texts, one on each line. */
export type Box = "number" | "boolean" | "line" | "text" | "lines" | "json";

export type Reading = { value: JsonValue } | { problem: string };

const SHORT_TEXT = 40;
const AMOUNT_AS_TEXT = /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/;
/** With separators or a currency sign. */
const DRESSED_AMOUNT = /^[-+]?\d[\d.]*[,\s'’][\d.,\s'’]*$|^-?\p{Sc}\s?\d|\d\s?\p{Sc}$/u;

const isOneLine = (item: JsonValue): boolean =>
  typeof item === "string" && item !== "" && item === item.trim() && !/[\r\n]/.test(item);

/** A browser's text box turns every line break into \n. Only one kind of break can be put back. */
const hasMixedBreaks = (text: string): boolean => text.includes("\r") && /\r(?!\n)|(?<!\r)\n/.test(text);

export function boxFor(original: JsonValue): Box {
  if (typeof original === "string") {
    if (hasMixedBreaks(original)) return "json";
    return original.length <= SHORT_TEXT && (original === "" || isOneLine(original)) ? "line" : "text";
  }
  if (Array.isArray(original)) return original.length > 0 && original.every(isOneLine) ? "lines" : "json";
  const kind = kindOf(original);
  return kind === "number" || kind === "boolean" ? kind : "json";
}

export function writeTyped(original: JsonValue): string {
  const box = boxFor(original);
  if (box === "json") return writeJson(original);
  return Array.isArray(original) ? original.join("\n") : String(original).replaceAll("\r\n", "\n");
}

/** Many tools take an amount as text. It stays text, and is written as the original was. */
function readLine(text: string, original: string): Reading {
  const isAmount = AMOUNT_AS_TEXT.test(original) && DRESSED_AMOUNT.test(text);
  if (!isAmount) return { value: text };
  const read = readTypedNumber(text);
  return "problem" in read ? read : { value: read.literal };
}

function readBox(text: string, original: JsonValue): Reading {
  switch (boxFor(original)) {
    case "number": {
      const read = readTypedNumber(text);
      return "problem" in read ? read : { value: readNumber(read.literal) };
    }
    case "boolean":
      return { value: text === "true" };
    case "line":
      return readLine(text.trim(), String(original));
    case "text":
      // A long address or path, pasted with the line break after it.
      if (isOneLine(original)) return { value: text.trim() };
      return { value: String(original).includes("\r\n") ? text.replaceAll("\n", "\r\n") : text };
    case "lines":
      return { value: text.split("\n").flatMap((line) => line.trim() || []) };
    case "json": {
      const { value = null, problem } = readJson(text);
      return problem ? { problem: `This is ${problem}` } : { value };
    }
  }
}

/** What a reviewer typed in place of `original`, in its type. */
export function readTyped(text: string, original: JsonValue): Reading {
  if (text === writeTyped(original)) return { value: original };
  const read = readBox(text, original);
  if ("problem" in read) return read;
  const fault = typeFault(original, read.value);
  if (fault) return { problem: `This ${fault}.` };
  const isTooLong = new Blob([stringifyJson(read.value)]).size > MAX_VALUE_BYTES;
  return isTooLong ? { problem: "This is too long: a value may have up to 16 KiB." } : read;
}
