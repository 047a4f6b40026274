import { RateLimiterMemory } from "rate-limiter-flexible";
import { shared } from "@/lib/base/runtime/shared";
import { tooMany } from "@/lib/base/wire/error";
import { db, type User } from "@/lib/db/client";
import { anyHashAt, hashAt, userWithHash } from "./users";

const WINDOW_SECONDS = 15 * 60;

/** Set by the server from the connection and the trusted proxies. A client's own is overwritten. */
export const CLIENT_ADDRESS_HEADER = "x-holdpoint-client-address";

const limits = shared("sign-in limits", () => {
  const limit = (points: number): RateLimiterMemory =>
    new RateLimiterMemory({ points, duration: WINDOW_SECONDS });
  return { pair: limit(10), address: limit(100), email: limit(100) };
});

/** Counts a guess at the email's passwords, and gives the way to take it back. Throws a 429 after too many. */
async function countGuess(email: string, address: string): Promise<() => Promise<unknown>> {
  const counters = [
    { limit: limits.pair, key: `${address} ${email}` },
    { limit: limits.address, key: address },
    { limit: limits.email, key: email },
  ];
  for (const { limit, key } of counters) {
    await limit.consume(key).catch((refusal: { msBeforeNext: number }) => {
      throw tooMany("throttled", "Too many wrong passwords. Try again in 15 minutes.", refusal.msBeforeNext);
    });
  }
  return () => Promise.all(counters.map(({ limit, key }) => limit.reward(key)));
}

/** The user with this email and password, or null. */
export async function checkPassword(email: string, password: string, address: string): Promise<User | null> {
  // A try counts as a failure until it succeeds, so that guesses sent together cannot pass the limit.
  const takeBack = await countGuess(email, address);
  const user = await userWithHash(db(), { email }, await hashAt({ email }, password));
  if (user) await takeBack();
  return user;
}

/** A new password is refused if another account of the email has it, so choosing one is a guess at theirs. */
export async function countNewPassword(user: { email: string; id?: number }, address: string): Promise<void> {
  if (await anyHashAt(db(), user)) await countGuess(user.email, address);
}
