import { signIn, signOut } from "next-auth/react";
import { leaveForSignIn } from "@/components/data/addresses";
import { api, ApiError } from "@/components/data/api";
import { dropSubscription } from "@/components/notifications/push/subscription";

const PROBLEMS = new Map(
  Object.entries({
    CredentialsSignin: "That email and password do not match.",
    Throttled: "Too many failed attempts. Wait a few minutes and try again.",
    EmailUnverified:
      "Your sign-on provider did not confirm an email address for you. Verify it there, then try again.",
    NotInvited:
      "Your email address is not a member here and has no open invitation. Ask an admin to invite it.",
    OtherIdentity:
      "Your email address belongs to an account that another identity signed in to first. Ask whoever runs this server to reset its sign-on.",
    OAuthSignin: "The sign-on provider could not be reached. Try again, or tell whoever runs this server.",
    OAuthCallback:
      "The sign-on provider's answer came too late or could not be checked. Try again, or tell whoever runs this server.",
    Callback: "Signing in was cancelled, or the sign-on provider refused it.",
  }),
);

export function describeProblem(code: string): string {
  return PROBLEMS.get(code) ?? "Signing in failed. Try again in a moment.";
}

/** Leaves by script. A form's redirect to the provider would break the policy `form-action 'self'`. */
export async function startSignOn(destination: string): Promise<void> {
  await signIn("oidc", { callbackUrl: destination });
}

export async function startSession(email: string, password: string): Promise<void> {
  // The callback address is never followed; left out, it would be this page's, with its token.
  const result = await signIn("credentials", { email, password, redirect: false, callbackUrl: "/" }).catch(
    () => undefined,
  );
  if (result?.ok && !result.error) return;
  throw new Error(describeProblem(result?.error ?? ""));
}

/** next-auth reports no refusal, so only the server's "not signed in" counts as having signed out. */
export async function endSession(): Promise<void> {
  // The server forgets the device with the session. This also stops what its push service still holds.
  void dropSubscription().catch(() => {});
  const answer = await signOut({ redirect: false })
    .then(() => api.get("/api/me"))
    .catch((error: unknown) => error);
  if (answer instanceof ApiError && answer.status === 401) return leaveForSignIn();
  throw new Error("You may still be signed in. Check your connection and try again.");
}
