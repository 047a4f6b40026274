import { RateLimiterMemory } from "rate-limiter-flexible";
import { verifyPassword } from "@/lib/crypto/password";
import { db, type User } from "@/lib/db/client";
import { shared } from "@/lib/runtime/shared";
import { tooMany } from "@/lib/wire/error";

const WINDOW_SECONDS = 15 * 60;

/** Set by the server from the connection and the trusted proxies. A client's own is overwritten. */
export const CLIENT_ADDRESS_HEADER = "x-holdpoint-client-address";

const limits = shared("sign-in limits", () => {
  const limit = (points: number): RateLimiterMemory =>
    new RateLimiterMemory({ points, duration: WINDOW_SECONDS });
  return { pair: limit(10), address: limit(100), email: limit(100) };
});

/** The user with this email and password, or null. Throws a 429 after too many failures. */
export async function checkPassword(email: string, password: string, address: string): Promise<User | null> {
  const counters = [
    { limit: limits.pair, key: `${address} ${email}` },
    { limit: limits.address, key: address },
    { limit: limits.email, key: email },
  ];
  // A try counts as a failure until it succeeds, so that guesses sent together cannot pass the limit.
  for (const { limit, key } of counters) {
    await limit.consume(key).catch((refusal: { msBeforeNext: number }) => {
      throw tooMany("throttled", "Too many wrong passwords. Try again in 15 minutes.", refusal.msBeforeNext);
    });
  }
  const user = await db().user.findUnique({ where: { email } });
  if (!(await verifyPassword(password, user?.passwordHash))) return null;
  await Promise.all(counters.map(({ limit, key }) => limit.reward(key)));
  return user;
}
