import { signIn, signOut } from "next-auth/react";

const PROBLEMS: Record<string, string> = {
  CredentialsSignin: "That email and password do not match.",
  Throttled: "Too many failed attempts. Wait a few minutes and try again.",
};

export async function startSession(email: string, password: string): Promise<void> {
  // The callback address is never followed; left out, it would be this page's, with its token.
  const result = await signIn("credentials", { email, password, redirect: false, callbackUrl: "/" });
  if (result?.ok && !result.error) return;
  throw new Error(PROBLEMS[result?.error ?? ""] ?? "Signing in failed. Try again in a moment.");
}

export async function endSession(): Promise<void> {
  await signOut({ redirect: false });
  location.assign("/sign-in");
}
