import { posix } from "node:path";

/** For each source file, the source files that it imports, types included. Paths are from the project's root. */
export type Imports = Map<string, string[]>;

export interface Layer {
  folder: string;
  /** The folders that it may import, besides itself. */
  mayImport: string[];
}

/** Reads the table whose rows name a folder, its job and what it may import: some folders, or "All above" but for some. */
export function readLayers(markdown: string): Layer[] {
  const table = /^\| Folder .*\| May import +\|\n.*\n((?:\|.*\n)+)/m.exec(markdown)?.[1] ?? "";
  const layers: Layer[] = [];
  for (const row of table.trim().split("\n")) {
    const [, folder = "", , allowed = ""] = row.split("|").map((cell) => cell.trim());
    const named = [...allowed.matchAll(/`(.+?)`/g)].map(([, name = ""]) => name);
    const above = allowed.startsWith("All above") ? layers.map((layer) => layer.folder) : null;
    // After "All above", the folders named are the exceptions.
    const mayImport = above?.filter((name) => !named.includes(name)) ?? named;
    layers.push({ folder: folder.replaceAll("`", ""), mayImport });
  }
  return layers;
}

const isInside = (file: string, folder: string): boolean => file.startsWith(`${folder}/`);

export function layerFaults(imports: Imports, layers: Layer[]): string[] {
  return [...imports].flatMap(([file, targets]) => {
    const layer = layers.find(({ folder }) => isInside(file, folder));
    if (!layer) return [`${file} is in no layer.`];
    return targets
      .filter((target) => ![layer.folder, ...layer.mayImport].some((folder) => isInside(target, folder)))
      .map((target) => `${file} may not import ${target}.`);
  });
}

/** The two entries of the deepest folder that holds both files: `a/b/c.ts` and `a/d.ts` give `a/b` and `a/d.ts`. */
function siblings(from: string, to: string): [string, string] {
  const [a, b] = [from.split("/"), to.split("/")];
  const depth = a.findIndex((name, at) => name !== b[at]) + 1;
  return [posix.join(...a.slice(0, depth)), posix.join(...b.slice(0, depth))];
}

/** Every circle of files is also one among the entries of some folder, so only those are looked for. */
export function circleFaults(imports: Imports): string[] {
  const edges = new Map<string, Map<string, string>>();
  for (const [file, targets] of imports) {
    for (const target of targets) {
      const [from, to] = siblings(file, target);
      edges.set(from, (edges.get(from) ?? new Map<string, string>()).set(to, `${file} imports ${target}`));
    }
  }

  const faults: string[] = [];
  const finished = new Set<string>();
  function visit(entry: string, trail: { entry: string; step: string }[]): void {
    const start = trail.findIndex((earlier) => earlier.entry === entry);
    if (start >= 0) faults.push(["A circle:", ...trail.slice(start).map(({ step }) => step)].join("\n  "));
    if (start >= 0 || finished.has(entry)) return;
    for (const [next, step] of edges.get(entry) ?? []) visit(next, [...trail, { entry, step }]);
    finished.add(entry);
  }
  for (const entry of edges.keys()) visit(entry, []);
  return faults;
}
