import { config } from "@/lib/base/runtime/config";
import { ApiError } from "@/lib/base/wire/error";

/** `provider` is the name on the single sign-on button. */
export type SignInMethods = { passwords: boolean; provider: string | null };

export function signInMethods(): SignInMethods {
  const { passwords, oidc } = config();
  return { passwords, provider: oidc?.name ?? null };
}

export function requirePasswords(): void {
  if (config().passwords) return;
  throw new ApiError(403, "passwords_off", "Passwords are turned off on this server. Use single sign-on.");
}
