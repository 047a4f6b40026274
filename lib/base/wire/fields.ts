import { z } from "zod";
import { hasInvisible } from "@/lib/base/masking/invisible";
import { notFound } from "./error";

const MAX_ID = 2 ** 31 - 1;
const PRINTABLE = /^[^\p{Cc}\p{Cs}]*$/u;
const NO_CONTROLS = "must not contain control characters";

export const idField = z.int().min(1).max(MAX_ID);
export const idParameter = z.coerce.number().pipe(idField);

/** A name that a person typed. */
export const nameField = z.string().trim().min(1, "must not be empty").max(255).regex(PRINTABLE, NO_CONTROLS);

/** An id of the agent's own choosing, kept exactly. */
export const referenceField = z.string().max(255).regex(PRINTABLE, NO_CONTROLS);
export const optionalReference = referenceField.nullish().transform((text) => text || null);

/** A name that rules match on: nothing may hide in it. */
export const exactNameField = z
  .string()
  .max(255)
  .refine(
    (name) => name === name.trim() && PRINTABLE.test(name) && !hasInvisible(name),
    "must have no control or invisible characters, and no spaces at either end",
  );

export const emailField = z
  .string()
  .trim()
  .toLowerCase()
  .max(255)
  .pipe(z.email({ pattern: z.regexes.html5Email, error: "must be an email address" }));

export const passwordField = z.string().min(10, "must have at least 10 characters").max(255);

/** Free text. Neither database can store NUL or a lone surrogate, so each becomes a visible symbol. */
export const proseField = z
  .string()
  .max(2000)
  .nullish()
  .transform((text) => text?.trim().replaceAll("\0", "␀").toWellFormed() || null);

export const timeField = z
  .string()
  .trim()
  .pipe(z.union([z.iso.datetime({ offset: true }), z.iso.date()], "must be a time like 2030-01-31T09:00:00Z"))
  .transform((text) => new Date(text))
  .refine((time) => time.getTime() >= 0 && time.getUTCFullYear() <= 9999, "must be between 1970 and 9999");

export const secondsField = z
  .int()
  .min(1)
  .max(30 * 86_400);

/** Accepts and ignores fields that a read returns, so that what was read can be edited and sent back. */
export function readOnly<Name extends string>(...names: Name[]): Record<Name, z.ZodOptional<z.ZodUnknown>> {
  const ignored = z.unknown().optional().meta({ readOnly: true });
  return Object.fromEntries(names.map((name) => [name, ignored])) as Record<Name, typeof ignored>;
}

/** An integer id from a path. A malformed one answers as an unknown one does. */
export function pathId(text: string, thing: string): number {
  if (!/^[1-9]\d*$/.test(text) || Number(text) > MAX_ID) throw notFound(thing);
  return Number(text);
}
