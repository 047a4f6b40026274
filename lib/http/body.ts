import { JsonError, parseJson } from "@/lib/base/json/parse";
import type { JsonValue } from "@/lib/base/json/value";
import { TOO_MANY_VALUES, TooManyValues, withinValueLimit } from "@/lib/base/json/value-limit";
import { ApiError } from "@/lib/base/wire/error";

export const MIB = 1024 * 1024;
const utf8 = new TextDecoder("utf-8", { fatal: true });

async function collect(request: Request, limit: number): Promise<Uint8Array | null> {
  const declared = request.headers.get("content-length");
  if (declared !== null) return Number(declared) > limit ? null : new Uint8Array(await request.arrayBuffer());
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of request.body?.values({ preventCancel: true }) ?? []) {
    size += chunk.length;
    if (size > limit) return null;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export function bodyTooLarge(limit: number): ApiError {
  return new ApiError(413, "body_too_large", `The body is larger than ${limit / MIB} MiB. Send less.`);
}

export async function readBytes(request: Request, limit = MIB): Promise<Uint8Array> {
  const bytes = await collect(request, limit).catch(() => {
    throw new ApiError(400, "invalid_request", "The body ended early. Send the request again.");
  });
  if (!bytes) throw bodyTooLarge(limit);
  return bytes;
}

/** No body at all counts as `{}`. */
export function parseBody(bytes: Uint8Array): JsonValue {
  try {
    return bytes.length === 0 ? {} : parseJson(withinValueLimit(utf8.decode(bytes)));
  } catch (error) {
    if (error instanceof TooManyValues)
      throw new ApiError(413, "body_too_large", `The body has ${TOO_MANY_VALUES}. Send less.`);
    const problem = error instanceof JsonError ? error.message : "it is not UTF-8";
    throw new ApiError(400, "invalid_json", `The body cannot be read as JSON: ${problem}.`);
  }
}
