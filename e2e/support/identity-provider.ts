import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { createServer as createTlsServer } from "node:https";
import type { AddressInfo } from "node:net";
import Provider from "oidc-provider";

export type Claims = {
  sub: string;
  email?: string;
  email_verified?: boolean | string;
  xms_edov?: boolean;
  name?: string;
};

interface Options {
  claimsInIdToken?: boolean;
  userinfo?: boolean;
  tls?: { cert: Buffer; key: Buffer };
}

const CLIENT = { client_id: "holdpoint", client_secret: "a client secret: 100% for tests" };

/** The real `oidc-provider` on loopback. Its login step signs in as `person`, or cancels if there is none. */
export async function startIdentityProvider({
  claimsInIdToken = false,
  userinfo = !claimsInIdToken,
  tls,
}: Options = {}) {
  const server = tls ? createTlsServer(tls) : createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const issuer = `${tls ? "https" : "http"}://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const handle = {
    issuer,
    person: undefined as Claims | undefined,
    env: {
      HOLDPOINT_OIDC_ISSUER: `${issuer}/ `,
      HOLDPOINT_OIDC_CLIENT_ID: CLIENT.client_id,
      HOLDPOINT_OIDC_CLIENT_SECRET: CLIENT.client_secret,
      HOLDPOINT_OIDC_NAME: "Acme ID",
    },
    register,
    stop: () => server.close().closeAllConnections(),
  };

  /** Begins to answer, with that server as the one client. */
  function register(holdpointUrl: string): void {
    const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
    const provider = new Provider(issuer, {
      clients: [{ ...CLIENT, redirect_uris: [`${holdpointUrl}/api/auth/callback/oidc`] }],
      jwks: { keys: [privateKey.export({ format: "jwk" })] },
      cookies: { keys: ["a cookie key for tests"] },
      claims: { email: ["email", "email_verified", "xms_edov"], profile: ["name"] },
      conformIdTokenClaims: !claimsInIdToken,
      features: { devInteractions: { enabled: false }, userinfo: { enabled: userinfo } },
      pkce: { required: () => true },
      ttl: { AccessToken: 60, Grant: 60, IdToken: 60, Interaction: 60, Session: 60 },
      findAccount: (_context: unknown, accountId: string) => ({
        accountId,
        // As at Entra ID, only the ID token has xms_edov.
        claims: (use: string) => ({ ...handle.person, ...(use === "userinfo" && { xms_edov: undefined }) }),
      }),
    });

    async function logIn(request: IncomingMessage, response: ServerResponse) {
      if (!handle.person) return provider.interactionFinished(request, response, { error: "access_denied" });
      const accountId = handle.person.sub;
      const grant = new provider.Grant({ accountId, clientId: CLIENT.client_id });
      grant.addOIDCScope("openid email profile");
      const result = { login: { accountId }, consent: { grantId: await grant.save() } };
      return provider.interactionFinished(request, response, result);
    }
    const serve = provider.callback();
    server.on("request", (request, response) =>
      (request.url?.startsWith("/interaction/") ? logIn : serve)(request, response),
    );
  }
  return handle;
}
