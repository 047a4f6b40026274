import { parseJson } from "@/lib/base/json/parse";
import type { JsonValue } from "@/lib/base/json/value";
import { stringifyJson } from "@/lib/base/json/write";
import type { Weakening } from "@/lib/features/policies/weakening/schema";
import { CONFIRM_HEADER } from "@/lib/features/policies/weakening/view";
import { learnServerTime } from "./server-clock";
import { askToConfirm } from "./weakening-questions";

export type Params = Record<string, string | number | null | undefined>;

export class ApiError extends Error {
  constructor(
    message: string,
    /** 0 when no answer came. */
    readonly status: number,
    readonly metadata: Record<string, unknown> = {},
  ) {
    super(message);
  }
}

/** The person was shown what a change would let through and chose not to make it. Nothing was saved. */
export class Declined extends Error {}

let workspaceHeader: Record<string, string> = {};

/** A tab keeps its workspace even when another tab changes the cookie. */
export function bindWorkspace(id: number): void {
  workspaceHeader = { "X-Holdpoint-Workspace": String(id) };
}

/** Empty parameters are left out. */
export function withParams(path: string, params: Params): string {
  const given = Object.entries(params).filter(([, value]) => (value ?? "") !== "");
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return query ? `${path}?${query}` : path;
}

/** The raw reply, for streams and downloads. Throws the server's message unless it is a success. */
export async function request(
  path: string,
  init: RequestInit & { headers?: Record<string, string> } = {},
): Promise<Response> {
  const url = path.startsWith("/") ? path : `/api/workspace/${path}`.replace(/\/$/, "");
  const headers = { "Content-Type": "application/json", ...workspaceHeader, ...init.headers };
  const askedAt = Date.now();
  const response = await fetch(url, { ...init, headers, cache: "no-store" }).catch(() => {
    const advice =
      (init.method ?? "GET") === "GET"
        ? "Check your connection and try again."
        : "It may have done this all the same, so check before you try again.";
    throw new ApiError(`The server did not answer. ${advice}`, 0);
  });
  learnServerTime(response, askedAt);
  if (response.ok) return response;
  const body = (await response.json().catch(() => null)) as {
    error?: { message?: string; metadata?: ApiError["metadata"] };
  } | null;
  throw new ApiError(
    body?.error?.message ?? `The server answered ${response.status}.`,
    response.status,
    body?.error?.metadata,
  );
}

/** The server holds back a change that lets more calls through, until the person has accepted its account of that. */
async function send<T>(method: string, path: string, body?: object, confirmation = "ask"): Promise<T> {
  try {
    const headers = { [CONFIRM_HEADER]: confirmation };
    const response = await request(path, { method, headers, body: body && stringifyJson(body as JsonValue) });
    return parseJson(await response.text()) as T;
  } catch (error) {
    if (!(error instanceof ApiError && error.metadata.weakening)) throw error;
    const weakening = error.metadata.weakening as Weakening;
    if (!(await askToConfirm(weakening))) throw new Declined("Nothing was saved.");
    return send(method, path, body, weakening.digest);
  }
}

/** A path without a leading slash is under /api/workspace. Numbers keep their digits both ways. */
export const api = {
  get: <T>(path: string, params: Params = {}): Promise<T> => send("GET", withParams(path, params)),
  post: <T>(path: string, body: object = {}): Promise<T> => send("POST", path, body),
  put: <T>(path: string, body: object): Promise<T> => send("PUT", path, body),
  patch: <T>(path: string, body: object): Promise<T> => send("PATCH", path, body),
  delete: <T>(path: string): Promise<T> => send("DELETE", path),
};
