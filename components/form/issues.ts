import { ApiError } from "@/components/data/api";
import type { Issue } from "@/lib/base/wire/validate";

/** The faults that an error names. A refusal about one field reads "field: what is wrong". */
export function issuesOf(error: Error | null): Issue[] {
  if (!error) return [];
  if (error instanceof ApiError && error.metadata.issues) return error.metadata.issues as Issue[];
  const [, field = "", message = error.message] = /^([a-z][\w.[\]]*): (.+)$/s.exec(error.message) ?? [];
  return [{ field, message }];
}

/** Whether an issue is about this field or a part of it. */
export function isAbout({ field }: Issue, name: string): boolean {
  return field === name || field.startsWith(`${name}.`) || field.startsWith(`${name}[`);
}

/** An issue as a sentence, with any bound in the field's own units. */
export function sentenceOf({ message, bound }: Issue, inUnits: (value: number) => string = String): string {
  const text = bound === undefined ? message : message.replace(String(bound), inUnits(bound));
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}${/[.?]$/.test(text) ? "" : "."}`;
}
