import type { RequestListener } from "node:http";
import { getRequestListener, type HttpBindings } from "@hono/node-server";
import { Hono } from "hono";
import { routes } from "@/generated/routes";
import { ApiError } from "@/lib/base/wire/error";
import { openApiRoute } from "@/lib/http/openapi";
import { errorReply } from "@/lib/http/reply";
import { METHODS } from "@/lib/http/route";
import { observe } from "./observe";

const API_PATH = /^\/(?:api\/(?!auth\/)|v1\/|openapi\/|healthz|readyz|metrics)/;

export function isApiPath(url: string): boolean {
  return API_PATH.test(url);
}

/** Calls the route handlers of app/ directly: Next's router alone costs more than the rest of a request. */
export function apiListener(): RequestListener {
  const api = new Hono<{ Bindings: HttpBindings }>({ strict: false });
  for (const { path, handlers } of [...routes, openApiRoute]) {
    const allowed = METHODS.filter((method) => handlers[method]).join(", ");
    api.all(path, ({ req, env }) => {
      const requestId = observe(env.incoming, env.outgoing, path);
      const handler = handlers[(req.method === "HEAD" ? "GET" : req.method) as keyof typeof handlers];
      if (handler) return handler(req.raw, { params: Promise.resolve({ id: req.param("id") }), requestId });
      const refusal = new ApiError(405, "method_not_allowed", `This route takes ${allowed}.`, {
        headers: { Allow: allowed },
      });
      return errorReply(refusal, requestId);
    });
  }
  api.notFound(({ env }) =>
    errorReply(
      new ApiError(404, "no_such_route", "No such route. See /api/openapi.json."),
      observe(env.incoming, env.outgoing, "unknown"),
    ),
  );
  return getRequestListener(api.fetch);
}
