import { z } from "zod";
import { ApiError, invalid } from "@/lib/base/wire/error";
import { authenticateKey, type Agent } from "@/lib/features/access/key-lookup";
import type { KeyScope } from "@/lib/features/access/roles";
import { jsonReply } from "@/lib/http/reply";
import { route, type Handler, type Input, type Result, type Spec, type Success } from "@/lib/http/route";

export interface LynxClient {
  agent: Agent;
  clientId: string;
}

/** Any other code is our own, in capitals. */
const CODES: Record<string, string> = {
  invalid_json: "INVALID_REQUEST",
  invalid_key: "INVALID_API_KEY",
  scope_required: "API_KEY_SCOPE_REQUIRED",
  not_found: "APPROVAL_NOT_FOUND",
};

const lynxErrorSchema = z
  .object({ code: z.string(), message: z.string(), requestId: z.string() })
  .meta({ id: "LynxError" });

function refuse({ code, message, status, extras }: ApiError, requestId: string): Response {
  return jsonReply(
    { code: CODES[code] ?? code.toUpperCase(), message, requestId } satisfies z.infer<typeof lynxErrorSchema>,
    status,
    requestId,
    extras.headers,
  );
}

export function withLynxKey<Body, Query, Reply extends Success>(
  spec: Spec<Body, Query, Reply> & { scope: KeyScope },
  handle: (input: Input<Body, Query> & LynxClient) => Result<Reply>,
): Handler {
  const agentOf = ({ headers }: Request): Promise<Agent> =>
    authenticateKey(headers.get("x-api-key"), spec.scope);
  const admit = async (request: Request): Promise<LynxClient> => {
    const agent = await agentOf(request);
    const clientId = request.headers.get("x-lynx-client-id");
    if (!clientId) throw new ApiError(400, "lynx_client_id_required", "Send the header X-Lynx-Client-ID.");
    if (clientId.length > 255) throw invalid("X-Lynx-Client-ID: must have at most 255 characters.");
    return { agent, clientId };
  };
  const errors = { "application/json": lynxErrorSchema };
  return route(
    { ...spec, errors },
    { credential: "lynxKey", needs: `the scope ${spec.scope}`, agentOf, admit, refuse },
    handle,
  );
}
