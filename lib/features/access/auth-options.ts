import type { NextAuthOptions, User } from "next-auth";
import CredentialsProvider from "next-auth/providers/credentials";
import { config } from "@/lib/base/runtime/config";
import { log } from "@/lib/base/runtime/log";
import { ApiError } from "@/lib/base/wire/error";
import { emailField } from "@/lib/base/wire/fields";
import { checkPassword, CLIENT_ADDRESS_HEADER } from "./check-password";
import { identityOf } from "./identity-of";
import { oidcProvider } from "./oidc-provider";
import { endSession, SESSION_SECONDS, sessionCookie, startSession, userForSession } from "./sessions";
import { signOn, type SignOnRefusal } from "./sign-on";

/** The returned id is the new session's, which the JWT then carries. */
async function signIn(emailText: unknown, password: unknown, address: string): Promise<User | null> {
  const email = emailField.safeParse(emailText).data;
  if (!email || typeof password !== "string" || password.length > 255) return null;
  try {
    const user = await checkPassword(email, password, address);
    const sessionId = user && (await startSession(user));
    return sessionId ? { id: sessionId } : null;
  } catch (error) {
    // next-auth hands the message to the browser as the error's code.
    if (error instanceof ApiError) throw new Error("Throttled");
    log().error({ err: error }, "sign-in failed");
    throw new Error("Unavailable");
  }
}

const passwordProvider = CredentialsProvider({
  credentials: { email: {}, password: {} },
  authorize: (fields, request) =>
    signIn(fields?.email, fields?.password, String(request.headers?.[CLIENT_ADDRESS_HEADER])),
});

/** This address leads to the sign-in page, and adds where the person was going. */
function refuse(code: SignOnRefusal | "Unavailable"): string {
  log().warn({ code }, "single sign-on refused");
  return `${config().url}/api/auth/signin?error=${code}`;
}

/** Gives `user` the new session's id, as `signIn` does, or returns where to send a person who is refused. */
async function admit(user: User, claims: unknown): Promise<true | string> {
  const identity = identityOf(claims, config().oidc?.trustedDomains ?? []);
  if (!identity) return refuse("EmailUnverified");
  try {
    const result = await signOn(identity);
    if ("refusal" in result) return refuse(result.refusal);
    user.id = result.sessionId;
    return true;
  } catch (error) {
    log().error({ err: error }, "sign-in failed");
    return refuse("Unavailable");
  }
}

export function authOptions(): NextAuthOptions {
  const { passwords, oidc, proxy } = config();
  const { name, secure, secret } = sessionCookie();
  return {
    secret,
    session: { strategy: "jwt", maxAge: SESSION_SECONDS },
    cookies: { sessionToken: { name, options: { httpOnly: true, sameSite: "lax", path: "/", secure } } },
    pages: { signIn: "/sign-in", error: "/sign-in" },
    providers: [...(passwords ? [passwordProvider] : []), ...(oidc ? [oidcProvider(oidc, proxy)] : [])],
    callbacks: {
      signIn: ({ user, account, profile }) => account?.type === "credentials" || admit(user, profile),
      jwt: ({ token, user }) => (user ? { sid: user.id } : token),
      session: async ({ session, token }) => {
        const user = await userForSession(token.sid);
        return { expires: session.expires, user: user ? { email: user.email, name: user.name } : undefined };
      },
    },
    events: {
      signOut: async ({ token }) => {
        if (typeof token?.sid === "string") await endSession(token.sid);
      },
    },
    logger: {
      error: (code, details) => {
        // The message alone: the error's other fields can hold the provider's tokens.
        const cause = (details instanceof Error ? details : details.error)?.message;
        log().warn({ code, cause }, "next-auth refused a request");
      },
      warn: (code) => log().warn({ code }, "next-auth warning"),
      debug: () => {},
    },
  };
}
