import { ApiError } from "@/lib/base/wire/error";
import { idParameter } from "@/lib/base/wire/fields";
import { callerForToken, callerForUser, requirePermission, type Caller } from "@/lib/features/access/caller";
import { requirementsOf, type Permission } from "@/lib/features/access/roles";
import { CONFIRM_HEADER } from "@/lib/features/policies/weakening/view";
import { bearerOf } from "./headers";
import { route, type Handler, type Input, type Result, type Spec, type Success } from "./route";
import { requireSignedIn } from "./with-session";

function noSuchWorkspace(): ApiError {
  return new ApiError(
    404,
    "not_found",
    "You are not a member of this workspace. Ask one of its admins for an invitation.",
  );
}

/** A browser's EventSource and download links cannot set a header, so the query may name the workspace instead. */
function namedWorkspace(request: Request): number | undefined {
  const text =
    request.headers.get("x-holdpoint-workspace") ?? new URL(request.url).searchParams.get("workspace");
  if (text === null) return undefined;
  const { data } = idParameter.safeParse(text);
  if (data === undefined) throw noSuchWorkspace();
  return data;
}

export async function memberOf(request: Request): Promise<Caller> {
  let caller: Caller | null;
  if (request.headers.has("authorization")) {
    caller = await callerForToken(bearerOf(request) ?? "");
    if (!caller) {
      throw new ApiError(
        401,
        "invalid_token",
        "The token is unknown or revoked. This route takes a member's token, not an agent's key.",
      );
    }
  } else {
    caller = await callerForUser((await requireSignedIn(request)).user, namedWorkspace(request));
  }
  if (!caller || (namedWorkspace(request) ?? caller.workspaceId) !== caller.workspaceId)
    throw noSuchWorkspace();
  return caller;
}

export function withMember<Body, Query, Reply extends Success>(
  spec: Spec<Body, Query, Reply> & { may: Permission },
  handle: (input: Input<Body, Query> & { member: Caller }) => Result<Reply>,
): Handler {
  const { role, reviewer, scopes } = requirementsOf(spec.may);
  const needs = `the role ${role} or higher${reviewer ? ", or the role reviewer" : ""}, and ${scopes.length > 0 ? `on a token the scope ${scopes.join(" or ")}` : "a session"}`;
  const admit = async (request: Request): Promise<{ member: Caller }> => {
    const member = await memberOf(request);
    requirePermission(member, spec.may);
    return { member: { ...member, confirmation: request.headers.get(CONFIRM_HEADER) ?? undefined } };
  };
  return route(spec, { credential: scopes.length > 0 ? "member" : "session", needs, admit }, handle);
}
