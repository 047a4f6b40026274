import { hasInvisible } from "@/lib/base/masking/invisible";

/** A member, a vote, an audit `Actor`: anything with a name and perhaps an email. */
export type Named = { name?: string | null; email?: string | null };

const LONGEST_NAME = 40;

/**
 * The name to show beside the email, or null if the email should stand alone. People choose their own
 * names, so one is never allowed to read as an address, to reorder the line or to push the email out of view.
 */
export function shownName({ name, email }: Named): string | null {
  const visible = [...(name ?? "").replace(/\s+/g, " ")].filter((letter) => !hasInvisible(letter));
  const text = visible.slice(0, LONGEST_NAME).join("").trim();
  if (!text || (email && text.normalize("NFKC").includes("@"))) return null;
  return visible.length > LONGEST_NAME ? `${text}…` : text;
}

/** "Ada Lovelace (ada@example.com)", for plain text. The caller escapes it for its own format. */
export function describePerson(person: Named): string {
  const name = shownName(person);
  if (!person.email) return name ?? "someone";
  return name ? `${name} (${person.email})` : person.email;
}
