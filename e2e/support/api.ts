// eslint-disable-next-line @typescript-eslint/no-explicit-any -- a reply's shape is what the tests check
export type Json = any;
export type HeaderMap = Record<string, string>;

export interface Reply {
  status: number;
  headers: Headers;
  text: string;
  body: Json;
}

export interface Exchange {
  method: string;
  url: URL;
  reply: Reply;
}

const listeners = new Set<(exchange: Exchange) => void>();

/** Hears of every reply that this process reads, until the result is called. What it throws fails the request. */
export function onReply(listener: (exchange: Exchange) => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

export async function readReply(method: string, response: Response): Promise<Reply> {
  const { status, headers } = response;
  const text = await response.text();
  const isJson = text !== "" && headers.get("content-type")?.includes("application/json");
  const reply = { status, headers, text, body: isJson ? JSON.parse(text) : null };
  for (const listener of listeners) listener({ method, url: new URL(response.url), reply });
  return reply;
}

/** One caller's HTTP client. A path is relative to `base`, unless it starts with a slash. */
export class Api {
  constructor(
    readonly base: string,
    readonly headers: HeaderMap = {},
  ) {}

  /** Gives the reply whatever its status. A body that is a string or bytes is sent as it is. */
  async send(method: string, path: string, body?: unknown, headers: HeaderMap = {}): Promise<Reply> {
    const isRaw = typeof body === "string" || body instanceof Uint8Array;
    const response = await fetch(new URL(path, this.base), {
      method,
      headers: {
        ...(body !== undefined && { "content-type": "application/json" }),
        ...this.headers,
        ...headers,
      },
      body: isRaw ? (body as BodyInit) : JSON.stringify(body),
      redirect: "manual",
    });
    return readReply(method, response);
  }

  /** Gives the body of a reply that must be a success, as do the verbs below. */
  async call(method: string, path: string, body?: unknown, headers?: HeaderMap): Promise<Json> {
    const reply = await this.send(method, path, body, headers);
    if (reply.status >= 300) throw new Error(`${method} ${path} answered ${reply.status}: ${reply.text}`);
    return reply.body;
  }

  get = (path: string) => this.call("GET", path);
  post = (path: string, body: unknown = {}) => this.call("POST", path, body);
  put = (path: string, body: unknown) => this.call("PUT", path, body);
  delete = (path: string) => this.call("DELETE", path);

  /** Every item of a list, over all its pages. */
  async list(path: string): Promise<Json[]> {
    const url = new URL(path, this.base);
    if (!url.searchParams.has("limit")) url.searchParams.set("limit", "200");
    const items = [];
    for (;;) {
      const page = await this.get(url.href);
      items.push(...page.data);
      if (page.next_cursor === null) return items;
      url.searchParams.set("cursor", page.next_cursor);
    }
  }
}
