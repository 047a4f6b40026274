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
  return { root, names };
}

function isUnder(path: Resolved, folder: Resolved): Truth {
  if (path.root !== folder.root)
    return [path, folder].every(({ root }) => root.endsWith(":/")) ? false : null;
  if (path.names.lastIndexOf("..") !== folder.names.lastIndexOf("..")) return null;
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

export const pathUnder: Operator = {
  unreadable: "a path that cannot be placed against the folder",
  normalise: trimTexts,
  compile(operand, ignoreCase) {
    const folders = readTexts(operand, WANTED).map((folder) => readFolder(folder, ignoreCase));
    const judge = (text: string): Truth => {
      const path = resolve(text, ignoreCase);
      return some(folders, (folder) => isUnder(path, folder));
    };
    return (argument) => {
      if (typeof argument !== "string" || NOT_A_PATH.test(argument)) return null;
      const truth = judge(argument);
      const other = lenient(argument);
      return other === argument || judge(other) === truth ? truth : null;
    };
  },
};
