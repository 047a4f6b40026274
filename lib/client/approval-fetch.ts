import { createParser } from "eventsource-parser";
import { Approvals, RETRY_HEADER } from "./approvals";
import { ExpiredError, HoldpointError, refusalText, RequestError } from "./errors";
import type { WaitOptions } from "./options";
import { Patience } from "./patience";

export interface ApprovalFetchOptions extends Pick<WaitOptions, "deadlineMs" | "onHold"> {
  /** A key with the scope `gateway`, to wait with. Default: the request's own key. */
  gatewayKey?: string;
  fetch?: typeof fetch;
}

interface Held {
  id: string;
  reason: string;
}

const HELD_LINE = /^(.*) — resolve approval ([0-9a-f]{24}) and retry with header \S+$/gm;

/** The calls that an error body, or a stream's last event, says are held. */
function heldIn(text: string): Held[] {
  if (!text.startsWith('{"error"') || !text.includes('"code":"firewall_approval_pending"')) return [];
  const { message } = (JSON.parse(text) as { error: { message: string } }).error;
  return Array.from(message.matchAll(HELD_LINE), ([, reason = "", id = ""]) => ({ id, reason }));
}

const isStream = (response: Response): boolean =>
  response.ok && Boolean(response.headers.get("content-type")?.includes("text/event-stream"));
const event = (data: string): string => `data: ${data.replaceAll("\n", "\ndata: ")}\n\n`;

async function* dataOf({ body }: Response): AsyncGenerator<string> {
  const data: string[] = [];
  const parser = createParser({ onEvent: (message) => data.push(message.data) });
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  try {
    for (let piece = await reader?.read(); piece?.value; piece = await reader?.read()) {
      parser.feed(piece.value);
      yield* data.splice(0);
    }
  } finally {
    await reader?.cancel().catch(() => {});
  }
}

/** A thrown error would make the `openai` client ask the model again, so a failed wait is a 400 like the relay's own. */
function refusal(error: HoldpointError): Response {
  const body = {
    error: {
      message: refusalText(error),
      type: "invalid_request_error",
      code: "firewall_blocked",
      metadata: { cause: error.name },
    },
  };
  return Response.json(body, { status: 400 });
}

/** One request to the relay, with its retries. */
class HeldRequest {
  readonly #patience: Patience;

  constructor(
    readonly request: Request,
    readonly options: ApprovalFetchOptions,
  ) {
    this.#patience = new Patience({ deadlineMs: options.deadlineMs, signal: request.signal });
  }

  /** Waits for these calls, sends the request, and goes on until its reply is no hold. */
  async send(calls: Held[] = []): Promise<Response> {
    const attempt = this.request.clone();
    try {
      if (calls.length > 0) await this.#wait(calls);
    } catch (error) {
      if (error instanceof HoldpointError) return refusal(error);
      throw error;
    }
    if (calls.length > 0) attempt.headers.set(RETRY_HEADER, calls.map(({ id }) => id).join());
    const response = await (this.options.fetch ?? fetch)(attempt);
    const again = response.status === 400 ? heldIn(await response.clone().text()) : [];
    return again.length > 0 ? this.send(again) : response;
  }

  /** Passes a stream on. If it ends in a hold, it goes on with the parked answer, less the text already seen. */
  async *follow(response: Response): AsyncGenerator<string> {
    let calls: Held[] = [];
    for await (const data of dataOf(response)) {
      if ((calls = heldIn(data)).length > 0) break;
      yield event(data);
    }
    if (calls.length === 0) return;
    const retry = await this.send(calls);
    let repeated = Number(retry.headers.get("X-Holdpoint-Repeated-Events") ?? NaN);
    if (repeated >= 0) {
      for await (const data of dataOf(retry)) if (repeated-- <= 0) yield event(data);
      return;
    }
    // A fresh answer from the model would not fit the text that went before.
    if (retry.ok) await retry.body?.cancel();
    yield event(
      await (retry.ok ? refusal(new ExpiredError("The held answer is gone.", null)) : retry).text(),
    );
  }

  async #wait(calls: Held[]): Promise<void> {
    const { url, headers } = this.request;
    const key = headers.get("authorization")?.replace(/^Bearer\s+/i, "");
    const approvals = new Approvals({ url, key: this.options.gatewayKey ?? key, fetch: this.options.fetch });
    const holds = calls.map(({ id, reason }) => approvals.holdOf(id, { reason }));
    try {
      for (const hold of holds) await this.options.onHold?.(hold);
      // When one is lost the server withdraws the rest, so every wait ends. The first loss is the cause.
      const ends = await Promise.allSettled(
        holds.map((hold) => approvals.awaitApproved(hold, this.#patience)),
      );
      const errors = ends.flatMap((end): unknown => (end.status === "rejected" ? end.reason : []));
      if (errors.length > 0) throw errors.find((error) => !(error instanceof ExpiredError)) ?? errors[0];
    } catch (error) {
      if (error instanceof RequestError && error.status === 403) {
        throw new RequestError(
          "To wait for approval, give this key the scope gateway, or pass gatewayKey.",
          403,
        );
      }
      await Promise.all(
        holds.map(({ id }) => new Approvals({ url, key, fetch: this.options.fetch }).withdraw(id)),
      );
      throw error;
    }
  }
}

/** A `fetch` for the `openai` client: when the relay holds an answer, it waits for the reviewers and asks again. */
export function approvalFetch(options: ApprovalFetchOptions = {}): typeof fetch {
  return async (input, init) => {
    const held = new HeldRequest(new Request(input, init), options);
    const response = await held.send();
    if (!isStream(response)) return response;
    const events = held.follow(response);
    const body = new ReadableStream<string>({
      async pull(controller) {
        const next = await events.next();
        if (next.done) controller.close();
        else controller.enqueue(next.value);
      },
      cancel: () => void events.return(undefined).catch(() => {}),
    });
    return new Response(body.pipeThrough(new TextEncoderStream()), response);
  };
}
