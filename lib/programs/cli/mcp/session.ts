import { parseJson } from "@/lib/base/json/parse";
import { isJsonObject, type JsonObject, type JsonValue } from "@/lib/base/json/value";
import { stringifyJson } from "@/lib/base/json/write";
import { DeadlineError, HoldpointError, type Hold } from "@/lib/client/errors";
import type { Permit } from "@/lib/client/guard";
import type { Holdpoint } from "@/lib/client/holdpoint";
import { ListedTools } from "./listed-tools";
import { INVALID_REQUEST, objectAt, readLine, type ToolCall } from "./read-line";
import { refusedCall, refusedLine, stillWaiting, withNote } from "./replies";

const PROGRESS_MS = 5000;

interface Ends {
  toClient: (message: JsonObject) => void;
  toServer: (text: string) => void;
}

/** The calls between one client and one server. Both maps are keyed by the request's id as JSON. */
export class Session {
  readonly #waiting = new Map<string, AbortController>();
  /** Approved calls whose outcome is still to be reported. */
  readonly #running = new Map<string, Permit<unknown>>();
  readonly #listed = new ListedTools();

  constructor(
    private readonly name: string,
    private readonly gate: Holdpoint,
    private readonly ends: Ends,
  ) {}

  fromClient(text: string): void {
    const line = readLine(text);
    switch (line.kind) {
      case "refused":
        return this.refuse(line.ids, line.code, line.problem);
      case "other":
        for (const id of line.cancelled) this.#cancel(stringifyJson(id));
        return this.ends.toServer(line.text);
      case "call":
        return void this.#judge(line.call);
    }
  }

  refuse(ids: JsonValue[], code: number, problem: string): void {
    for (const id of ids.length > 0 ? ids : [null]) this.ends.toClient(refusedLine(id, code, problem));
  }

  /** Looks for outcomes and the tools' annotations. Gives the line back, changed only if it answers an edited call. */
  fromServer(line: Buffer): Buffer {
    if (this.#running.size === 0 && !ListedTools.mayConcern(line)) return line;
    let editNote: string | undefined;
    for (const message of readMessages(line)) {
      this.#listed.hear(message);
      if ("method" in message) continue;
      editNote = this.#running.get(stringifyJson(message.id ?? null))?.editNote;
      this.#noteOutcome(message);
    }
    return editNote ? lineWithNote(line, editNote) : line;
  }

  #noteOutcome(reply: JsonObject): void {
    const key = stringifyJson(reply.id ?? null);
    const { isError, task, resultType = "complete" } = objectAt(reply, "result");
    if (reply.error) this.#finish(key, "failed", "The server answered with an error.");
    else if (isError === true) this.#finish(key, "failed", "The tool reported an error.");
    else if (resultType === "complete" && !task) this.#finish(key, "succeeded");
    // A task or a request for input is not yet an outcome.
    else this.#running.delete(key);
  }

  /** Nothing that is still waiting will run. */
  stopWaiting(): void {
    for (const key of this.#waiting.keys()) this.#cancel(key);
  }

  serverEnded(): void {
    this.stopWaiting();
    for (const key of this.#running.keys())
      this.#finish(key, "failed", "The server ended before it answered. The tool may have run.");
  }

  #cancel(key: string): void {
    // As at a deadline, the hold stays open: a client that timed out will repeat the call.
    this.#waiting.get(key)?.abort(new DeadlineError("The client stopped waiting."));
    this.#finish(key, "failed", "The client cancelled it after it had started.");
  }

  #finish(key: string, status: "succeeded" | "failed", summary?: string): void {
    void this.#running.get(key)?.report(status, summary);
    this.#running.delete(key);
  }

  async #judge(call: ToolCall): Promise<void> {
    const { id, params } = call;
    const key = stringifyJson(id);
    if (this.#waiting.has(key) || this.#running.has(key))
      return this.refuse([id], INVALID_REQUEST, "another call with this id is in progress");
    const waiting = new AbortController();
    const { signal } = waiting;
    this.#waiting.set(key, waiting);

    const { progressToken } = objectAt(params, "_meta");
    let ticker: NodeJS.Timeout | undefined;
    let ticks = 0;
    const onHold = (hold: Hold): void => {
      if (progressToken === undefined || signal.aborted) return;
      const tick = (): void => this.ends.toClient(stillWaiting(progressToken, ++ticks, hold));
      clearInterval(ticker);
      ticker = setInterval(tick, PROGRESS_MS);
      tick();
    };
    try {
      const permit = await this.gate.authorize(`${this.name}.${call.name}`, params.arguments, {
        signal,
        onHold,
        annotations: this.#listed.hintsOf(call.name),
        // A task's result is fetched later, by a request that could not be given the note.
        acceptsEdits: params.task === undefined,
      });
      if (permit.approvalId) this.#running.set(key, permit);
      this.ends.toServer(permit.verdict === "sanitize" ? withArguments(call, permit.arguments) : call.text);
    } catch (error) {
      if (!(error instanceof HoldpointError)) throw error;
      if (!signal.aborted) this.ends.toClient(refusedCall(call, error));
    } finally {
      clearInterval(ticker);
      this.#waiting.delete(key);
    }
  }
}

function withArguments({ message, params }: ToolCall, sanitized: JsonValue | undefined): string {
  return stringifyJson({ ...message, params: { ...params, arguments: sanitized ?? {} } });
}

/** A line that cannot be written again exactly is left as it is. */
function lineWithNote(line: Buffer, note: string): Buffer {
  try {
    const reply = parseJson(line.toString());
    return isJsonObject(reply) ? Buffer.from(`${stringifyJson(withNote(reply, note))}\n`) : line;
  } catch {
    return line;
  }
}

function readMessages(line: Buffer): JsonObject[] {
  try {
    return [JSON.parse(line.toString()) as unknown].flat().filter(isJsonObject);
  } catch {
    return [];
  }
}
