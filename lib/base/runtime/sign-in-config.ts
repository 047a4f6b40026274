import { z } from "zod";
import type { Config } from "./config";
import { StartupError } from "./startup-error";

export const DISCOVERY_PATH = "/.well-known/openid-configuration";

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;
const REQUIRED = [
  "HOLDPOINT_OIDC_ISSUER",
  "HOLDPOINT_OIDC_CLIENT_ID",
  "HOLDPOINT_OIDC_CLIENT_SECRET",
] as const;

/** One spelling for an issuer, whether pasted with a last slash or as its discovery document's address. */
export function plainIssuer(text: string): string {
  return new URL(text).href.replace(DISCOVERY_PATH, "").replace(/\/+$/, "");
}

const domainList = z
  .string()
  .toLowerCase()
  .transform((text) => (text.match(/[^\s,]+/g) ?? []).map((entry) => entry.replace(/^@/, "")))
  .refine(
    (domains) => domains.every((domain) => z.regexes.domain.test(domain)),
    "must be email domains separated by commas, such as example.com, with no wildcards",
  );

export const signInVariables = z.object({
  HOLDPOINT_OIDC_ISSUER: z
    .url({ protocol: /^https?$/, error: "must be the provider's https:// address", abort: true })
    .refine(
      (url) => new URL(url).protocol === "https:" || LOOPBACK.test(new URL(url).hostname),
      "must start with https://, unless the provider is on this machine",
    )
    .refine((url) => !/[?#]/.test(url), "must have no query or fragment")
    .transform(plainIssuer)
    .optional(),
  HOLDPOINT_OIDC_CLIENT_ID: z.string().optional(),
  HOLDPOINT_OIDC_CLIENT_SECRET: z.string().optional(),
  HOLDPOINT_OIDC_NAME: z.string().optional(),
  HOLDPOINT_OIDC_TRUSTED_DOMAINS: domainList.default([]),
  HOLDPOINT_PASSWORDS: z
    .string()
    .toLowerCase()
    .pipe(z.enum(["on", "off"], "must be on or off"))
    .default("on"),
});

export function signInConfig(env: z.output<typeof signInVariables>): Pick<Config, "oidc" | "passwords"> {
  const passwords = env.HOLDPOINT_PASSWORDS === "on";
  const [issuer, clientId, clientSecret] = REQUIRED.map((variable) => env[variable]);
  const name = env.HOLDPOINT_OIDC_NAME;
  const trustedDomains = env.HOLDPOINT_OIDC_TRUSTED_DOMAINS;
  if (issuer && clientId && clientSecret) {
    return {
      passwords,
      oidc: { issuer, clientId, clientSecret, name: name ?? "single sign-on", trustedDomains },
    };
  }
  const missing = new Intl.ListFormat("en-GB").format(REQUIRED.filter((variable) => !env[variable]));
  if (issuer || clientId || clientSecret || name || trustedDomains.length > 0) {
    throw new StartupError(`Single sign-on is only partly set up. Set ${missing} too.`);
  }
  if (!passwords) {
    throw new StartupError(`HOLDPOINT_PASSWORDS=off leaves no way to sign in. Set ${missing}.`);
  }
  return { passwords, oidc: null };
}
