import { RateLimiterMemory } from "rate-limiter-flexible";
import { tooMany } from "@/lib/base/wire/error";
import { authenticateKey, type Agent } from "@/lib/features/access/key-lookup";
import type { KeyScope } from "@/lib/features/access/roles";
import { bearerOf } from "./headers";
import { route, type Handler, type Input, type Result, type Spec, type Success } from "./route";

const limiters = new Map<number, RateLimiterMemory>();

export async function admitAgent(secret: string | null, scope: KeyScope): Promise<Agent> {
  const agent = await authenticateKey(secret, scope);
  const points = agent.key.ratePerMinute;
  if (points === null) return agent;
  const limiter = limiters.get(points) ?? new RateLimiterMemory({ points, duration: 60 });
  limiters.set(points, limiter);
  await limiter.consume(agent.key.id).catch((refusal: { msBeforeNext: number }) => {
    throw tooMany(
      "rate_limited",
      `This key may make ${points} requests a minute. Wait, or raise its limit.`,
      refusal.msBeforeNext,
    );
  });
  return agent;
}

export function withKey<Body, Query, Reply extends Success>(
  spec: Spec<Body, Query, Reply> & { scope: KeyScope },
  handle: (input: Input<Body, Query> & { agent: Agent }) => Result<Reply>,
): Handler {
  const admit = async (request: Request): Promise<{ agent: Agent }> => ({
    agent: await admitAgent(bearerOf(request), spec.scope),
  });
  return route(spec, { credential: "key", needs: `the scope ${spec.scope}`, admit }, handle);
}
