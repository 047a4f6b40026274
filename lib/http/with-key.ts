import { authenticateKey, type Agent } from "@/lib/features/access/key-lookup";
import type { KeyScope } from "@/lib/features/access/roles";
import { bearerOf } from "./headers";
import { route, type Handler, type Input, type Result, type Spec, type Success } from "./route";

export function withKey<Body, Query, Reply extends Success>(
  spec: Spec<Body, Query, Reply> & { scope: KeyScope },
  handle: (input: Input<Body, Query> & { agent: Agent }) => Result<Reply>,
): Handler {
  const agentOf = (request: Request): Promise<Agent> => authenticateKey(bearerOf(request), spec.scope);
  const admit = async (request: Request): Promise<{ agent: Agent }> => ({ agent: await agentOf(request) });
  return route(spec, { credential: "key", needs: `the scope ${spec.scope}`, agentOf, admit }, handle);
}
