import { z } from "zod";
import { JsonError, parseJson } from "@/lib/base/json/parse";
import type { JsonValue } from "@/lib/base/json/value";
import { stringifyJson } from "@/lib/base/json/write";
import { localUrl } from "@/lib/base/runtime/read-config";
import { StartupError } from "@/lib/base/runtime/startup-error";
import { ApiError } from "@/lib/base/wire/error";
import type { Page } from "@/lib/base/wire/page";
import { urlField } from "@/lib/base/wire/url";
import { validate } from "@/lib/base/wire/validate";

const TIMEOUT_SECONDS = 60;
const NEEDS_TOKEN = "must be a member's token. Make one in the console, or with `holdpoint token create`.";

const environment = z.object({
  HOLDPOINT_URL: urlField(["http:", "https:"]),
  HOLDPOINT_TOKEN: z
    .string(NEEDS_TOKEN)
    .trim()
    .regex(/^[!-~]+$/, NEEDS_TOKEN),
});
const envelope = z.object({
  error: z.object({
    message: z.string(),
    code: z.string(),
    metadata: z.record(z.string(), z.unknown()).optional(),
  }),
});

/** Calls /api/workspace as the member whose token is in HOLDPOINT_TOKEN. A refusal is thrown as an `ApiError`. */
export class MemberClient {
  readonly #origin: string;
  readonly #token: string;

  constructor(env: Record<string, string | undefined> = process.env) {
    const local = localUrl(env.HOST?.trim() || "127.0.0.1", Number(env.PORT?.trim() || 4653));
    const settings = validate(environment, { ...env, HOLDPOINT_URL: env.HOLDPOINT_URL?.trim() || local });
    this.#origin = new URL(settings.HOLDPOINT_URL).origin;
    this.#token = settings.HOLDPOINT_TOKEN;
  }

  async send<Reply>(method: string, path: string, body?: JsonValue): Promise<Reply> {
    const { status, text } = await this.#exchange(method, path, body);
    const stranger = new StartupError(
      `${this.#origin} answered ${status}, and not as Holdpoint does. Check HOLDPOINT_URL.`,
    );
    let reply: JsonValue;
    try {
      reply = parseJson(text);
    } catch (error) {
      throw error instanceof JsonError ? stranger : error;
    }
    if (status < 300) return reply as Reply;
    const error = envelope.safeParse(reply).data?.error;
    if (!error) throw stranger;
    throw new ApiError(status as ApiError["status"], error.code, error.message, { metadata: error.metadata });
  }

  /** Every page of a list. */
  async list<Item>(path: string, filters: Record<string, string> = {}): Promise<Item[]> {
    const items: Item[] = [];
    const query = new URLSearchParams({ ...filters, limit: "200" });
    for (;;) {
      const page = await this.send<Page<Item>>("GET", `${path}?${query}`);
      items.push(...page.data);
      if (!page.next_cursor) return items;
      query.set("cursor", page.next_cursor);
    }
  }

  async #exchange(method: string, path: string, body?: JsonValue): Promise<{ status: number; text: string }> {
    try {
      const response = await fetch(`${this.#origin}/api/workspace/${path}`, {
        method,
        headers: { Authorization: `Bearer ${this.#token}`, "Content-Type": "application/json" },
        body: body === undefined ? undefined : stringifyJson(body),
        redirect: "manual",
        signal: AbortSignal.timeout(TIMEOUT_SECONDS * 1000),
      });
      return { status: response.status, text: await response.text() };
    } catch (error) {
      const { message, cause } = error as Error;
      const why = (cause instanceof Error && cause.message) || message;
      throw new StartupError(
        `No answer from ${this.#origin} (${why}). Check HOLDPOINT_URL, and that the server is up.`,
      );
    }
  }
}
