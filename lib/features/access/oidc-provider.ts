import type { OAuthConfig } from "next-auth/providers/oauth";
import { z } from "zod";
import type { OidcConfig } from "@/lib/base/runtime/config";
import { DISCOVERY_PATH, plainIssuer } from "@/lib/base/runtime/sign-in-config";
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
  email_verified: z.literal([true, "true"]),
  name: nameField.optional().catch(undefined),
});

/** Null unless the provider vouches for an email address. */
export function identityOf(claims: unknown): Identity | null {
  const { data } = claimsSchema.safeParse(claims);
  return data ? { issuer: data.iss, subject: data.sub, email: data.email, name: data.name } : null;
}

export function oidcProvider({ issuer, ...client }: OidcConfig): OAuthConfig<{ sub: string }> {
  return {
    ...client,
    id: "oidc",
    type: "oauth",
    wellKnown: issuer + DISCOVERY_PATH,
    authorization: { params: { scope: "openid email profile" } },
    idToken: true,
    checks: ["pkce", "state", "nonce"],
    httpOptions: { timeout: 10_000 },
    userinfo: {
      async request({ client, tokens }) {
        // next-auth's type hides that this is openid-client's set, with which userinfo's subject is checked.
        const tokenSet = tokens as Exclude<Parameters<typeof client.userinfo>[0], string>;
        const claims = tokenSet.claims();
        if (plainIssuer(claims.iss) !== issuer) {
          throw new Error(`The provider calls itself ${claims.iss}, but HOLDPOINT_OIDC_ISSUER is ${issuer}.`);
        }
        // Never merged: an address and the word that it is verified must come from one document.
        const complete = claims.email !== undefined && claims.email_verified !== undefined;
        if (complete || !client.issuer.metadata.userinfo_endpoint) return claims;
        return { ...(await client.userinfo(tokenSet)), iss: claims.iss };
      },
    },
    profile: ({ sub }) => ({ id: sub }),
  };
}
