export type NameTest = (name: string) => boolean;

export function isLiteralGlob(glob: string): boolean {
  return glob !== "" && !glob.includes("*");
}

/** Taking each piece at its earliest place is always right, so nothing backtracks. */
function compileStars(glob: string): NameTest {
  const [head = "", ...pieces] = glob.split("*");
  const tail = pieces.pop();
  if (tail === undefined) return (name) => name === glob;
  return (name) => {
    if (!name.startsWith(head) || !name.endsWith(tail)) return false;
    let position = head.length;
    for (const piece of pieces) {
      const found = name.indexOf(piece, position);
      if (found < 0) return false;
      position = found + piece.length;
    }
    return position <= name.length - tail.length;
  };
}

/** What a glob stands for: an empty one for `*`, and `*.exec` also for `exec`. */
export function globForms(glob: string): string[] {
  return glob.startsWith("*.") && glob !== "*.*" ? [glob, glob.slice(2)] : [glob || "*"];
}

/** `*` is any run of characters. */
export function compileGlob(glob: string): NameTest {
  return globForms(glob)
    .map(compileStars)
    .reduce((whole, bare) => (name) => whole(name) || bare(name));
}
