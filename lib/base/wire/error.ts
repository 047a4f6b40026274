import type { ErrorEnvelope } from "./error-schema";

const TYPES = {
  400: "invalid_request_error",
  401: "authentication_error",
  403: "permission_error",
  404: "not_found_error",
  405: "invalid_request_error",
  409: "conflict_error",
  413: "invalid_request_error",
  429: "rate_limit_error",
  500: "api_error",
  502: "api_error",
  503: "api_error",
} as const;

interface Extras {
  metadata?: Record<string, unknown>;
  headers?: Record<string, string>;
}

/** A refusal meant for the caller. Its message names the cause and the remedy. */
export class ApiError extends Error {
  constructor(
    readonly status: keyof typeof TYPES,
    readonly code: string,
    message: string,
    readonly extras: Extras = {},
  ) {
    super(message);
  }

  get envelope(): ErrorEnvelope {
    const { message, code, extras } = this;
    return { error: { message, type: TYPES[this.status], code, metadata: extras.metadata } };
  }
}

export function invalid(message: string): ApiError {
  return new ApiError(400, "invalid_request", message);
}

/** Also the answer for another workspace's id, so it never repeats the id. */
export function notFound(thing: string): ApiError {
  return new ApiError(404, "not_found", `No such ${thing} in this workspace. Check the id.`);
}

export function found<T>(value: T | null | undefined, thing: string): T {
  if (value === null || value === undefined) throw notFound(thing);
  return value;
}

export function tooMany(code: string, message: string, retryAfterMs: number): ApiError {
  const headers = { "Retry-After": String(Math.max(1, Math.ceil(retryAfterMs / 1000))) };
  return new ApiError(429, code, message, { headers });
}
