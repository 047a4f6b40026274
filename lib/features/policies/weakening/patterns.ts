import { compileGlob, globForms, type NameTest } from "@/lib/engine/glob";

/** A glob, prepared for comparing with others. */
export interface Pattern {
  forms: string[];
  matches: NameTest;
}

export function patternOf(glob: string): Pattern {
  return { forms: globForms(glob), matches: compileGlob(glob) };
}

export const ANY = patternOf("*");

/** Only a star can match a star, so a glob that matches another's text matches all of its names. */
export function contains(wide: Pattern, narrow: Pattern): boolean {
  return narrow.forms.every(wide.matches);
}

const head = (form: string): string => form.slice(0, form.indexOf("*"));
const tail = (form: string): string => form.slice(form.lastIndexOf("*") + 1);

/** Whether some name matches both. Of two globs with stars, only the ends can disagree. */
export function overlap(first: Pattern, second: Pattern): boolean {
  return first.forms.some((one) =>
    second.forms.some((other) => {
      if (!one.includes("*")) return second.matches(one);
      if (!other.includes("*")) return first.matches(other);
      return (
        (head(one).startsWith(head(other)) || head(other).startsWith(head(one))) &&
        (tail(one).endsWith(tail(other)) || tail(other).endsWith(tail(one)))
      );
    }),
  );
}

/** The globs that the rest of a name must match, once it has begun with `prefix`. */
export function remainders({ forms }: Pattern, prefix: string): string[] {
  let rests = forms;
  for (const character of prefix) {
    const next = rests.flatMap((rest) => {
      const fixed = rest.replace(/^\*+/, "");
      return [
        ...(fixed === rest ? [] : [rest]),
        ...(fixed.startsWith(character) ? [fixed.slice(character.length)] : []),
      ];
    });
    rests = [...new Set(next)];
  }
  return rests.filter((rest) => rest !== "");
}
