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

/** `*` is any run of characters. An empty glob matches every name, and `*.exec` also matches `exec`. */
export function compileGlob(glob: string): NameTest {
  const whole = compileStars(glob || "*");
  if (!glob.startsWith("*.") || glob === "*.*") return whole;
  const bare = compileStars(glob.slice(2));
  return (name) => whole(name) || bare(name);
}
