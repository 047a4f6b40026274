import { z } from "zod";
import { emailField, nameField } from "@/lib/base/wire/fields";
import type { Identity } from "./sign-on";

const claimsSchema = z.object({
  iss: z.string(),
  sub: z.string(),
  // Checked before the case is lowered, which would turn the Kelvin sign into the k of someone else's address.
  email: z
    .string()
    .regex(/^\p{ASCII}+$/u)
    .pipe(emailField),
  email_verified: z
    .unknown()
    .transform((value) => value === true || value === "true")
    .optional(),
  // Entra ID's word that the owner of the address's domain is verified. Not all its tokens make it a boolean.
  xms_edov: z
    .unknown()
    .transform((value) => value === true || value === "true" || value === "1")
    .optional(),
  name: nameField.optional().catch(undefined),
});

function isVouchedFor(claims: z.output<typeof claimsSchema>, trustedDomains: string[]): boolean {
  if (claims.email_verified) return true;
  // Such an address may be a guest's, typed in by another organisation, so no trusted domain excuses it.
  if (claims.xms_edov === false) return false;
  if (claims.xms_edov && claims.email_verified === undefined) return true;
  return trustedDomains.some((domain) => claims.email.endsWith(`@${domain}`));
}

/** Null unless the provider vouches for an email address, or the operator trusts it for the address's domain. */
export function identityOf(claims: unknown, trustedDomains: string[]): Identity | null {
  const { data } = claimsSchema.safeParse(claims);
  if (!data || !isVouchedFor(data, trustedDomains)) return null;
  return { issuer: data.iss, subject: data.sub, email: data.email, name: data.name };
}
