// What sign-in needs of next-auth, beyond its documentation.
import { createHmac } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import NextAuth, { type NextAuthOptions } from "next-auth";
import CredentialsProvider from "next-auth/providers/credentials";
import { expect, onTestFinished, test } from "vitest";
import { proxyConfig } from "@/lib/base/runtime/proxy-config";
import { oidcProvider } from "./oidc-provider";

const SECRET = "s".repeat(32);

/** One request to next-auth. Gives the reply's headers and body. */
async function ask(options: Omit<NextAuthOptions, "secret">, path: string, more: object = {}) {
  const reply = { headers: {} as Record<string, string | string[]>, body: undefined };
  const response = {
    status: () => response,
    getHeader: (name: string) => reply.headers[name],
    setHeader: (name: string, value: string) => void (reply.headers[name] = value),
    send: (body: unknown) => void (reply.body = body),
    end: () => {},
  };
  const query = { nextauth: path.split("/"), code: "code" };
  const request = { method: "GET", headers: {}, cookies: {}, query, ...more };
  const logger = { error: () => {}, warn: () => {} };
  await NextAuth(request as never, response as never, { ...options, secret: SECRET, logger });
  return reply;
}

/** A provider whose ID token is for "ada", and whose userinfo is for `subject`. */
async function startProvider(subject: string) {
  const server = createServer((request, response) => {
    const now = Math.floor(Date.now() / 1000);
    const signed = [{ alg: "HS256" }, { iss: issuer, sub: "ada", aud: "client", iat: now, exp: now + 60 }]
      .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
      .join(".");
    const idToken = `${signed}.${createHmac("sha256", SECRET).update(signed).digest("base64url")}`;
    const replies = {
      "/token": { access_token: "token", id_token: idToken },
      "/userinfo": { sub: subject, email: "ada@example.com" },
    };
    const discovery = { issuer, token_endpoint: `${issuer}/token`, userinfo_endpoint: `${issuer}/userinfo` };
    response.end(JSON.stringify(replies[request.url] ?? discovery));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const issuer = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const provider = oidcProvider(
    {
      issuer,
      clientId: "client",
      clientSecret: SECRET,
      name: "",
      trustedDomains: [],
    },
    proxyConfig({}),
  );
  return { ...provider, checks: [], client: { id_token_signed_response_alg: "HS256" } };
}

async function signOn(subject: string) {
  const seen: { claims?: unknown; userId?: string } = {};
  const callbacks: NextAuthOptions["callbacks"] = {
    signIn({ user, profile }) {
      seen.claims = profile;
      user.id = "the session's id";
      return true;
    },
    jwt({ token, user }) {
      seen.userId = user.id;
      return token;
    },
  };
  await ask({ providers: [await startProvider(subject)], callbacks }, "callback/oidc");
  return seen;
}

test("`signIn` gets the provider's own claims, and the id that it gives the user reaches `jwt`", async () => {
  expect(await signOn("ada")).toEqual({
    claims: { iss: expect.any(String), sub: "ada", email: "ada@example.com" },
    userId: "the session's id",
  });
});

test("the tokens are openid-client's set, so userinfo about someone else is refused", async () => {
  expect(await signOn("eve")).toEqual({});
});

test("`authorize` sees the request's headers, and its error's message becomes the error's code", async () => {
  const authorize = (_fields, { headers }) => Promise.reject(new Error(headers["x-code"]));
  const options = { providers: [CredentialsProvider({ credentials: {}, authorize })] };
  const csrf = await ask(options, "csrf");
  const cookies = Object.fromEntries(
    [csrf.headers["Set-Cookie"]]
      .flat()
      .map((cookie) => cookie.split(";")[0].split("=").map(decodeURIComponent)),
  );
  const form = { method: "POST", headers: { "x-code": "Throttled" }, cookies, body: csrf.body };
  expect((await ask(options, "callback/credentials", form)).headers.Location).toMatch(/\?error=Throttled$/);
});
