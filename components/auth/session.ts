import { signIn, signOut } from "next-auth/react";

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
  const result = await signIn("credentials", { email, password, redirect: false, callbackUrl: "/" });
  if (result?.ok && !result.error) return;
  throw new Error(describeProblem(result?.error ?? ""));
}

export async function endSession(): Promise<void> {
  await signOut({ redirect: false });
  location.assign("/sign-in");
}
