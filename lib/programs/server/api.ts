import type { RequestListener } from "node:http";
import { getRequestListener, type HttpBindings } from "@hono/node-server";
import { Hono } from "hono";
import { routes } from "@/generated/routes";
import { ApiError } from "@/lib/base/wire/error";
import { errorSchema } from "@/lib/base/wire/error-schema";
import { openApiRoute } from "@/lib/http/openapi";
import { METHODS, withoutCredential, type Handler } from "@/lib/http/route";

const API_PATH = /^\/(?:api\/(?!auth\/)|v1\/|openapi\/|healthz|readyz|metrics)/;

export function isApiPath(url: string): boolean {
  return API_PATH.test(url);
}

/** A request, and the route that it is for. */
export interface Routed extends HttpBindings {
  request: Request;
  /** As the table has it, with `:id`. */
  path: string;
  id?: string;
  handler: Handler;
}

function refusing(error: ApiError): Handler {
  return withoutCredential({ summary: "", reply: errorSchema, thread: "main" }, () => Promise.reject(error));
}

/** Finds the route handlers of app/ directly: Next's router alone costs more than the rest of a request. */
export function apiListener(answer: (routed: Routed) => Promise<Response>): RequestListener {
  const api = new Hono<{ Bindings: HttpBindings }>({ strict: false });
  for (const { path, handlers } of [...routes, openApiRoute]) {
    const allowed = METHODS.filter((method) => handlers[method]).join(", ");
    const headers = { Allow: allowed };
    const other = refusing(
      new ApiError(405, "method_not_allowed", `This route takes ${allowed}.`, { headers }),
    );
    api.all(path, ({ req, env: { incoming, outgoing } }) => {
      const handler =
        handlers[(req.method === "HEAD" ? "GET" : req.method) as keyof typeof handlers] ?? other;
      return answer({ incoming, outgoing, request: req.raw, path, id: req.param("id"), handler });
    });
  }
  const handler = refusing(new ApiError(404, "no_such_route", "No such route. See /api/openapi.json."));
  api.notFound(({ req, env }) => answer({ ...env, request: req.raw, path: "unknown", handler }));
  return getRequestListener(api.fetch);
}

export function runRoute(
  { handler, request, id }: Routed,
  requestId: string,
  mustBeQuick = false,
): Promise<Response> {
  return handler(request, { params: Promise.resolve({ id }), requestId, mustBeQuick });
}
