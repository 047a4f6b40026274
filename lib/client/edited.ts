import { ExactNumber, isJsonObject, type JsonValue } from "@/lib/base/json/value";
import { stringifyJson } from "@/lib/base/json/write";
import { UnusableEditError } from "./errors";

/** Without a zone, a time would depend on where the agent runs. */
const INSTANT = /^(\d{4}-\d\d-\d\d)(?:T\d\d:\d\d(?::\d\d(?:\.\d{1,3})?)?(?:Z|[+-]\d\d:\d\d))?$/;

function toDate(text: string, path: string): Date {
  const day = INSTANT.exec(text)?.[1];
  // `Date` reads 30 February as a day in March.
  if (day && new Date(day).toJSON()?.startsWith(day) && new Date(text).toJSON()) return new Date(text);
  throw new UnusableEditError(`${path} must be an ISO date, or a time with its zone`);
}

function toNumber(own: unknown, edited: number | ExactNumber, path: string): unknown {
  if (typeof own === "bigint") {
    const [, digits, fraction = "", exponent = 0] =
      /^(-?\d+)(?:\.(\d+))?(?:e\+?(\d{1,3}))?$/.exec(String(edited)) ?? [];
    const zeros = Number(exponent) - fraction.length;
    if (digits && zeros >= 0) return BigInt(digits + fraction + "0".repeat(zeros));
    throw new UnusableEditError(`${path} must be a whole number`);
  }
  if (typeof edited === "number" || own instanceof ExactNumber) return edited;
  throw new UnusableEditError(`${path} has more digits than a JavaScript number can hold`);
}

function inTypeOf(own: unknown, edited: JsonValue, path: string): unknown {
  if (Array.isArray(edited)) {
    const items: unknown[] = Array.isArray(own) ? own : [];
    return edited.map((item, at) => inTypeOf(items[Math.min(at, items.length - 1)], item, `${path}[${at}]`));
  }
  if (isJsonObject(edited)) {
    const members = new Map(isJsonObject(own) ? Object.entries(own) : []);
    return Object.fromEntries(
      Object.entries(edited).map(([name, member]) => [
        name,
        inTypeOf(members.get(name), member, `${path}.${name}`),
      ]),
    );
  }
  if (typeof edited === "number" || edited instanceof ExactNumber) return toNumber(own, edited, path);
  if (!(own instanceof Date) || typeof edited !== "string") return edited;
  return own.toISOString() === edited ? own : toDate(edited, path);
}

/** The reviewer's arguments, each in the type of the value that it replaces. One that this would change is refused. */
export function withEdits(own: unknown, edited: JsonValue): unknown {
  return typeof own === "string" ? stringifyJson(edited) : inTypeOf(own, edited, "$");
}
