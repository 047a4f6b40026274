import {
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  stringify,
  visit,
  type Document,
  type ErrorCode,
  type ScalarTag,
  type Tags,
} from "yaml";
import { MAX_DEPTH } from "@/lib/base/json/parse";
import { ExactNumber, readNumber, type JsonValue } from "@/lib/base/json/value";
import { fileError } from "./file-error";

const DECIMAL = /^[-+]?(\.\d+|(0|[1-9]\d*)(\.\d*)?)(e[-+]?\d{1,15})?$/i;
const QUOTE_STAR = 'a value that starts with * needs quotes, as in "*.delete"';
const WORDING: Partial<Record<ErrorCode, string>> = {
  DUPLICATE_KEY: "this field is given twice. Keep one.",
  MULTIPLE_DOCS: "a second document starts here. A file holds one policy.",
  BLOCK_AS_IMPLICIT_KEY: 'check the indentation here, and put quotes around text that holds ": ".',
};
/** What pasted text brings along, which the parser would blame on something else. */
const SLIPS: [RegExp, string][] = [
  [/^\s*```/, "this is a Markdown fence. Remove the lines with ```."],
  [/^\s*\/[/*]/, "a comment starts with # in YAML, and JSON has none."],
  [/(?:^ *-?|:)\u00a0/, "this line has a no-break space. Type a plain space in its place."],
];

/** Whatever YAML takes for a number is read exactly, or refused where it may be text (007, 0xAB). */
function exactNumbers(tags: Tags): Tags {
  return tags.map((tag) => {
    if (typeof tag === "string" || !/:(int|float)$/.test(tag.tag)) return tag;
    const scalar = tag as ScalarTag;
    return {
      ...scalar,
      identify: (value) => value instanceof ExactNumber || typeof value === "number",
      stringify: ({ value }) => String(value),
      resolve: (text, refuse) => {
        if (DECIMAL.test(text)) return readNumber(text.replace(/^\+/, ""));
        refuse(`${text} is ambiguous. Put it in quotes if it is text, or write it as a plain decimal.`);
        return text;
      },
    } satisfies ScalarTag;
  });
}

/** Where the path leads, or the nearest place above it that the file has. */
function offsetOf(document: Document, path: readonly PropertyKey[]): number {
  let node: unknown = document.contents;
  let offset = document.contents?.range?.[0] ?? 0;
  for (const step of path) {
    if (isAlias(node)) node = node.resolve(document);
    const pair = isMap(node) && node.items.find(({ key }) => isScalar(key) && key.value === step);
    const place: unknown = pair ? pair.key : isSeq(node) && node.items[Number(step)];
    if (!isNode(place)) break;
    offset = place.range?.[0] ?? offset;
    node = pair ? pair.value : place;
  }
  return offset;
}

export interface ParsedYaml {
  value: JsonValue;
  lineOf(path: readonly PropertyKey[]): number;
}

/** Reads YAML 1.2, and so JSON too. */
export function parseYaml(file: string, saved: string): ParsedYaml {
  const text = saved.replace(/\r\n?/g, "\n");
  const lineCounter = new LineCounter();
  const refuse = (offset: number | undefined, problem: string): never => {
    throw fileError(file, lineCounter.linePos(offset ?? 0).line, problem);
  };
  const document = parseDocument(text, {
    lineCounter,
    customTags: exactNumbers,
    merge: true,
    prettyErrors: false,
    resolveKnownTags: false,
    schema: "core",
    stringKeys: true,
  });
  const [fault] = [...document.errors, ...document.warnings];
  if (fault) {
    const [offset] = fault.pos;
    const line = text.split("\n")[lineCounter.linePos(offset).line - 1] ?? "";
    const slip = text[offset] === "*" ? QUOTE_STAR : SLIPS.find(([sign]) => sign.test(line))?.[1];
    refuse(offset, slip ?? WORDING[fault.code] ?? fault.message);
  }

  const anchors = new Map<string, unknown>();
  visit(document, {
    Alias(_key, { source, range }, parents) {
      if (!anchors.has(source)) refuse(range?.[0], QUOTE_STAR);
      if (parents.some((parent) => parent === anchors.get(source)))
        refuse(range?.[0], `*${source} contains itself.`);
    },
    Value(_key, node, parents) {
      if (node.anchor) anchors.set(node.anchor, node);
      // A level of a map is two nodes: the map and the pair.
      if (parents.length > 2 * MAX_DEPTH)
        refuse(node.range?.[0], `nesting is deeper than ${MAX_DEPTH} levels.`);
    },
  });
  try {
    return {
      value: document.toJS({ maxAliasCount: 10_000 }) as JsonValue,
      lineOf: (path) => lineCounter.linePos(offsetOf(document, path)).line,
    };
  } catch (error) {
    return refuse(0, (error as Error).message);
  }
}

export function writeYaml(value: JsonValue): string {
  // `compat` quotes text such as "no", which older YAML readers take for false.
  return stringify(value, {
    customTags: exactNumbers,
    compat: "yaml-1.1",
    aliasDuplicateObjects: false,
    lineWidth: 0,
  });
}
