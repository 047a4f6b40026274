import { randomUUID } from "node:crypto";
import type { JsonValue } from "@/lib/base/json/value";
import { stringifyJson } from "@/lib/base/json/write";
import { log } from "@/lib/base/runtime/log";
import { ApiError } from "@/lib/base/wire/error";
import { isDatabaseFailure } from "@/lib/db/failure";

export const REQUEST_ID_HEADER = "X-Orca-Request-Id";

export function newRequestId(): string {
  return `req_${randomUUID().replaceAll("-", "")}`;
}

export function jsonReply(
  body: unknown,
  status: number,
  requestId: string,
  headers?: Record<string, string>,
): Response {
  return new Response(stringifyJson(body as JsonValue), {
    status,
    headers: {
      "Content-Type": "application/json",
      "Cache-Control": "no-store",
      "X-Content-Type-Options": "nosniff",
      [REQUEST_ID_HEADER]: requestId,
      ...headers,
    },
  });
}

/** What the caller may be told of an error. Anything unforeseen is logged instead. */
export function toApiError(error: unknown, requestId: string): ApiError {
  if (error instanceof ApiError) return error;
  log().error({ err: error, request_id: requestId }, "request failed");
  if (isDatabaseFailure(error)) {
    const message =
      "The database is unavailable or locked. Treat the call as refused, and try again shortly.";
    return new ApiError(503, "database_unavailable", message, { headers: { "Retry-After": "1" } });
  }
  return new ApiError(500, "internal_error", `Holdpoint failed. Its log has the cause under ${requestId}.`);
}

export function errorReply(error: ApiError, requestId: string): Response {
  return jsonReply(error.envelope, error.status, requestId, error.extras.headers);
}
