import type { Budget } from "../budget";
import { perCall } from "../per-call";
import { foldCase, some, type Operator, type Truth } from "./operator";
import { readTexts, trimTexts } from "./text-list";

const WANTED = 'a folder such as "/srv/app"';
const WINDOWS = /^(?:[a-z]:|\\\\)/i;
const ROOT = /^(?:\/|~[^/]*|[a-z]:\/?)/i;
const NOT_A_PATH = /^$|\0|^[a-z][a-z\d+.-]+:\/|^\$|^%\w+%/i;

interface Resolved {
  /** `/`, a drive, a home such as `~`, or empty for the working folder. */
  root: string;
  /** Starts with `..` where the path climbs out of a root whose place is unknown. */
  names: string[];
  /** The index of the last of those, or -1. */
  climbsTo: number;
}

function resolve(path: string, ignoreCase: boolean): Resolved {
  const slashed = WINDOWS.test(path) ? path.replaceAll("\\", "/") : path;
  const text = (ignoreCase || WINDOWS.test(path) ? foldCase(slashed) : slashed).normalize();
  const root = ROOT.exec(text)?.[0] ?? "";
  const names: string[] = [];
  for (const name of text.slice(root.length).split("/")) {
    if (name === "" || name === ".") continue;
    if (name !== "..") names.push(name);
    else if (names.length > 0 && names.at(-1) !== "..") names.pop();
    else if (!root.endsWith("/")) names.push(name);
  }
  return { root, names, climbsTo: names.lastIndexOf("..") };
}

function isUnder(path: Resolved, folder: Resolved): Truth {
  if (path.root !== folder.root)
    return [path, folder].every(({ root }) => root.endsWith(":/")) ? false : null;
  if (path.climbsTo !== folder.climbsTo) return null;
  return folder.names.every((name, index) => path.names[index] === name);
}

/** The path as a tool would see it that trims, decodes `%2e` or takes a backslash for a slash. */
function lenient(path: string): string {
  const decoded = path.trim().replace(/%(?:2e|2f|5c)/gi, decodeURIComponent);
  return WINDOWS.test(decoded) ? decoded : decoded.replaceAll("\\", "/");
}

function readFolder(typed: string, ignoreCase: boolean): Resolved {
  const folder = typed.replace(/([/\\])\*{1,2}$/, "$1");
  if (NOT_A_PATH.test(folder) || /[*\n]/.test(folder)) {
    throw new Error(`needs ${WANTED}, with no wildcard or variable, and ${JSON.stringify(typed)} is not one`);
  }
  return resolve(lenient(folder), ignoreCase);
}

/** Normalising sorts each run of combining marks, in quadratic time. */
function stepsToResolve(text: string): number {
  const plain = 100 + 8 * text.length;
  if (!/[^ -~]/.test(text)) return plain;
  const marks = text.length - text.replace(/[\p{M}\uff9e\uff9f]/gu, "").length;
  return 3 * plain + marks ** 2 / 4;
}

/** A path as written and, if that differs, as a lenient tool would see it. */
function readings(text: string, ignoreCase: boolean, budget: Budget): Resolved[] {
  budget.spend(4 * text.length);
  if (NOT_A_PATH.test(text)) return [];
  return [...new Set([text, lenient(text)])].map((reading) => {
    budget.spend(stepsToResolve(reading));
    return resolve(reading, ignoreCase);
  });
}

const exactReadings = perCall((text, budget) => readings(text, false, budget));
const foldedReadings = perCall((text, budget) => readings(text, true, budget));

export const pathUnder: Operator = {
  unreadable: "a path that cannot be placed against the folder",
  normalise: trimTexts,
  compile(operand, ignoreCase) {
    const folders = readTexts(operand, WANTED).map((folder) => readFolder(folder, ignoreCase));
    const steps = folders.reduce((sum, { names }) => sum + 4 + names.length, 0);
    return (argument, budget) => {
      if (typeof argument !== "string") return null;
      const truths = (ignoreCase ? foldedReadings : exactReadings)(argument, budget).map((path) => {
        budget.spend(steps);
        return some(folders, (folder) => isUnder(path, folder));
      });
      const [truth = null, other = truth] = truths;
      return other === truth ? truth : null;
    };
  },
};
