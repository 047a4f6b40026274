import { RateLimiterMemory } from "rate-limiter-flexible";
import { ApiError } from "@/lib/base/wire/error";

const TESTS_A_MINUTE = 20;
const tests = new RateLimiterMemory({ points: TESTS_A_MINUTE, duration: 60 });

/** Mail providers and push services limit the server as a whole, so one person's tests must not use that up. */
export async function limitTests(email: string): Promise<void> {
  await tests.consume(email).catch(() => {
    throw new ApiError(429, "rate_limited", `You may send ${TESTS_A_MINUTE} tests a minute. Wait a moment.`);
  });
}
