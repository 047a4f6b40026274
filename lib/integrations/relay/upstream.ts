import { unseal } from "@/lib/base/crypto/seal";
import { describeFailure } from "@/lib/base/outbound/describe-failure";
import { outbound } from "@/lib/base/outbound/shared-client";
import { ApiError } from "@/lib/base/wire/error";
import type { Upstream as Row } from "@/lib/db/client";
import { workspaceCache } from "@/lib/db/workspace-cache";
import { compileGlob } from "@/lib/engine/glob";
import { unreadable } from "./errors";
import { upstreamKeyOwner, upstreamView, type UpstreamView } from "./upstream-view";

/** The most of one answer that is kept in memory, or parked. */
export const MAX_ANSWER = 32 * 1024 * 1024;
const PASSED_HEADERS = /^(content-type|retry-after(-ms)?|x-should-retry|x-request-id|x-ratelimit-.*)$/;

export interface Upstream extends UpstreamView {
  apiKey: string | null;
  serves: (model: string) => boolean;
}

export function openUpstream(row: Row): Upstream {
  const view = upstreamView(row);
  const globs = view.models.map(compileGlob);
  return {
    ...view,
    apiKey: row.apiKeySealed && unseal(row.apiKeySealed, upstreamKeyOwner(row.workspaceId)),
    serves: (model) => globs.length === 0 || globs.some((matches) => matches(model)),
  };
}

/** In the order in which they are tried: those that name their models, then those that take any. */
export const upstreamsOf = workspaceCache(async (from, workspaceId) => {
  const rows = await from.upstream.findMany({ where: { workspaceId }, orderBy: { id: "asc" } });
  return rows.map(openUpstream).sort((a, b) => Number(a.models.length === 0) - Number(b.models.length === 0));
});

export async function upstreamFor(workspaceId: number, model: string): Promise<Upstream> {
  const upstream = (await upstreamsOf.recent(workspaceId)).find(({ serves }) => serves(model));
  if (upstream) return upstream;
  throw new ApiError(
    404,
    "model_not_found",
    "No upstream serves this model. An admin can add one on the Connect page.",
  );
}

function unreachable({ name }: Upstream, cause: string): ApiError {
  return new ApiError(502, "upstream_unreachable", `The upstream "${name}" failed: ${cause}.`);
}

/** None of the caller's headers go along: they hold its key to Holdpoint. */
export async function callUpstream(
  upstream: Upstream,
  path: string,
  signal: AbortSignal,
  body?: Uint8Array | string,
): Promise<Response> {
  const url = new URL(upstream.base_url);
  url.pathname = url.pathname.replace(/\/*$/, `/${path}`);
  const headers = {
    ...(body && { "Content-Type": "application/json" }),
    ...(upstream.apiKey && { Authorization: `Bearer ${upstream.apiKey}` }),
  };
  const response = await outbound()
    .fetch(url, { method: body ? "POST" : "GET", headers, body: body as BodyInit | undefined, signal })
    .catch((error: unknown) => {
      throw unreachable(upstream, describeFailure(error));
    });
  if (response.status === 200 || response.status >= 400) return response;
  await response.body?.cancel();
  throw unreachable(upstream, `it answered ${response.status}; check its base URL`);
}

/** The body's text as it arrives. */
export async function* textOf(upstream: Upstream, response: Response): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  try {
    for await (const bytes of response.body?.values() ?? []) yield decoder.decode(bytes, { stream: true });
  } catch (error) {
    throw unreachable(upstream, describeFailure(error));
  }
}

export async function wholeText(upstream: Upstream, response: Response): Promise<string> {
  let text = "";
  for await (const piece of textOf(upstream, response)) {
    if ((text += piece).length > MAX_ANSWER) throw unreadable("it is larger than 32 MiB");
  }
  return text;
}

/** Some upstreams quote the key that they refuse. */
export function withoutKey({ apiKey }: Upstream, text: string): string {
  return apiKey && apiKey.length >= 8 ? text.replaceAll(apiKey, "[redacted]") : text;
}

export function passedHeaders({ headers }: Response): Record<string, string> {
  return Object.fromEntries([...headers].filter(([name]) => PASSED_HEADERS.test(name)));
}

export async function passError(upstream: Upstream, response: Response): Promise<Response> {
  const headers = { ...passedHeaders(response), "X-Content-Type-Options": "nosniff" };
  return new Response(withoutKey(upstream, await wholeText(upstream, response)), {
    status: response.status,
    headers,
  });
}
