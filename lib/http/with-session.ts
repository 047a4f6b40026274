import { config } from "@/lib/base/runtime/config";
import { ApiError } from "@/lib/base/wire/error";
import { signedInByCookies, type SignedIn } from "@/lib/features/access/sessions";
import { route, type Handler, type Input, type Result, type Spec, type Success } from "./route";

/** Browsers name the page that sends a write, and no page can forge that. */
function isOwnOrigin({ headers }: Request): boolean {
  const origin = headers.get("origin") ?? "";
  return origin === config().url || (URL.canParse(origin) && new URL(origin).host === headers.get("host"));
}

export async function requireSignedIn(request: Request): Promise<SignedIn> {
  const signedIn = await signedInByCookies(request.headers.get("cookie") ?? "");
  if (!signedIn)
    throw new ApiError(401, "not_signed_in", "Sign in, or send a token as Authorization: Bearer <token>.");
  if (request.method !== "GET" && request.method !== "HEAD" && !isOwnOrigin(request)) {
    throw new ApiError(
      403,
      "cross_site_request",
      "With a session cookie, the Origin header must be this server's address.",
    );
  }
  return signedIn;
}

/** For a user's own account, outside any workspace. */
export function withSession<Body, Query, Reply extends Success>(
  spec: Spec<Body, Query, Reply>,
  handle: (input: Input<Body, Query> & SignedIn) => Result<Reply>,
): Handler {
  return route(spec, { credential: "session", admit: requireSignedIn }, handle);
}
