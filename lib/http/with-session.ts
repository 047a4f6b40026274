import { config } from "@/lib/base/runtime/config";
import { ApiError } from "@/lib/base/wire/error";
import type { User } from "@/lib/db/client";
import { userForCookies } from "@/lib/features/access/sessions";
import { route, type Handler, type Input, type Result, type Spec, type Success } from "./route";

/** Browsers name the page that sends a write, and no page can forge that. */
function isOwnOrigin({ headers }: Request): boolean {
  const origin = headers.get("origin") ?? "";
  return origin === config().url || (URL.canParse(origin) && new URL(origin).host === headers.get("host"));
}

export async function signedInUser(request: Request): Promise<User> {
  const user = await userForCookies(request.headers.get("cookie") ?? "");
  if (!user)
    throw new ApiError(401, "not_signed_in", "Sign in, or send a token as Authorization: Bearer <token>.");
  if (request.method !== "GET" && request.method !== "HEAD" && !isOwnOrigin(request)) {
    throw new ApiError(
      403,
      "cross_site_request",
      "With a session cookie, the Origin header must be this server's address.",
    );
  }
  return user;
}

/** For a user's own account, outside any workspace. */
export function withSession<Body, Query, Reply extends Success>(
  spec: Spec<Body, Query, Reply>,
  handle: (input: Input<Body, Query> & { user: User }) => Result<Reply>,
): Handler {
  const admit = async (request: Request): Promise<{ user: User }> => ({ user: await signedInUser(request) });
  return route(spec, { credential: "session", admit }, handle);
}
