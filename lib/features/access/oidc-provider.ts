import type { OAuthConfig } from "next-auth/providers/oauth";
import { unguardedProxyAgent } from "@/lib/base/outbound/proxy-agent";
import type { OidcConfig, ProxyConfig } from "@/lib/base/runtime/config";
import { DISCOVERY_PATH, plainIssuer } from "@/lib/base/runtime/sign-in-config";
import { identityOf } from "./identity-of";

export function oidcProvider(
  { issuer, trustedDomains, ...client }: OidcConfig,
  proxy: ProxyConfig,
): OAuthConfig<{ sub: string }> {
  // An http:// issuer is on this machine.
  const agent = proxy.https && issuer.startsWith("https:") ? unguardedProxyAgent(proxy) : undefined;
  return {
    ...client,
    id: "oidc",
    type: "oauth",
    wellKnown: issuer + DISCOVERY_PATH,
    authorization: { params: { scope: "openid email profile" } },
    idToken: true,
    checks: ["pkce", "state", "nonce"],
    httpOptions: { timeout: 10_000, agent },
    userinfo: {
      async request({ client, tokens }) {
        // next-auth's type hides that this is openid-client's set, with which userinfo's subject is checked.
        const tokenSet = tokens as Exclude<Parameters<typeof client.userinfo>[0], string>;
        const claims = tokenSet.claims();
        if (plainIssuer(claims.iss) !== issuer) {
          throw new Error(`The provider calls itself ${claims.iss}, but HOLDPOINT_OIDC_ISSUER is ${issuer}.`);
        }
        // Never merged: an address and the word that it is verified must come from one document.
        const saysIfVerified = (claims.email_verified ?? claims.xms_edov) !== undefined;
        const complete = claims.email !== undefined && (saysIfVerified || identityOf(claims, trustedDomains));
        if (complete || !client.issuer.metadata.userinfo_endpoint) return claims;
        return { ...(await client.userinfo(tokenSet)), iss: claims.iss };
      },
    },
    profile: ({ sub }) => ({ id: sub }),
  };
}
