import { canonicalJson } from "@/lib/base/json/write";
import {
  ExpiredError,
  HoldpointError,
  refusalText,
  RequestError,
  UnusableEditError,
  type Hold,
} from "./errors";
import { runAndReport, Gate, type Permit } from "./guard";
import { Holdpoint } from "./holdpoint";
import type { CallOptions } from "./options";
import { toJson } from "./snapshot";

/** A run that is cut short leaves its verdicts unused. A call whose verdict was dropped is judged again. */
const MAX_KEPT_VERDICTS = 1000;

export interface HeldCall extends Hold {
  /** The model's id for the call. */
  toolCallId: string;
}

export interface ToolSetOptions extends CallOptions {
  /**
   * With this list, a held call stops the run instead of waiting, and is added to the list.
   * Save it with the run, and pass it again to resume.
   */
  holds?: HeldCall[];
}

/** A call as a framework hands it over. */
export interface ModelCall<Args = unknown> {
  name: string;
  args: Args;
  id?: string;
  signal?: AbortSignal;
  /** Whether the tool can run with a reviewer's values, and its result can tell the model so. */
  isEditable: () => boolean | Promise<boolean>;
}

/** How a framework runs a call, and words what the gate has to tell the model. */
export interface Runner<Args> {
  run: (args: Args) => unknown;
  refused: (refusal: string) => unknown;
  /** Whether the tool may be given these edited arguments. Default: the tool checks them itself. */
  fits?: (args: Args) => Promise<boolean>;
  /** The result of an edited call, with the note that says what was changed. */
  edited: (running: Promise<unknown>, note: string) => Promise<unknown>;
}

const keyOf = ({ id, name, args }: ModelCall): string => canonicalJson(toJson([id, name, toJson(args)]));

/** The holds that were taken off each list, by their call. A run that is resumed twice with one list needs them again. */
const takenOff = new WeakMap<HeldCall[], Map<string, HeldCall>>();

interface Stopping {
  gate: Holdpoint;
  holds: HeldCall[];
  taken: Map<string, HeldCall>;
}

function asRefusal(error: unknown): HoldpointError {
  if (error instanceof HoldpointError) return error;
  throw error;
}

/** What the adapters share. A framework first asks whether a call needs approval, and later runs it. */
export class ToolSetGate {
  readonly #gate: Gate<CallOptions>;
  readonly #options: CallOptions;
  readonly #stopping: Stopping | undefined;
  /** Kept between those two steps, so that a call counts once against limits and grants. */
  readonly #verdicts = new Map<string, Permit<unknown> | HoldpointError>();

  constructor(gate: Gate<CallOptions>, { holds, ...options }: ToolSetOptions = {}) {
    this.#gate = gate;
    this.#options = Gate.optionsOf<CallOptions>(gate, options);
    if (holds === undefined) return;
    if (!Array.isArray(holds)) throw new RequestError("holds must be an array: [] for a new run.");
    if (!(gate instanceof Holdpoint))
      throw new RequestError("holds needs a Holdpoint gate, which can claim approvals.");
    const taken = takenOff.get(holds) ?? new Map<string, HeldCall>();
    takenOff.set(holds, taken);
    this.#stopping = { gate, holds, taken };
  }

  /** Whether a hold stops the run instead of being waited for. */
  get interrupts(): boolean {
    return this.#stopping !== undefined;
  }

  /** Judges the call without waiting. A refused call is not held: `run` explains it to the model. */
  async isHeld(call: ModelCall): Promise<boolean> {
    if (!this.#stopping || call.id === undefined) return false;
    const { gate, holds, taken } = this.#stopping;
    // The AI SDK asks again on resuming, and drops a call that no longer needs approval.
    if (holds.some(({ toolCallId }) => toolCallId === call.id)) return true;
    let key: string | undefined;
    try {
      key = keyOf(call);
      const earlier = taken.get(key);
      if (earlier) {
        holds.push(earlier);
        return true;
      }
      const { permit, hold } = await gate.submit(call.name, call.args, await this.#optionsFor(call));
      if (permit) this.#keep(key, permit);
      else holds.push({ ...hold, toolCallId: call.id });
      return !permit;
    } catch (error) {
      const refusal = asRefusal(error);
      if (key) this.#keep(key, refusal);
      return false;
    }
  }

  /** A refusal becomes the tool's result. The tool's own errors, and an abort, still throw. */
  async run<Args>(call: ModelCall<Args>, { run, refused, fits, edited }: Runner<Args>): Promise<unknown> {
    const verdict = await this.#permit(call).catch(asRefusal);
    if (verdict instanceof HoldpointError) return refused(refusalText(verdict));
    if (!verdict.editNote) return runAndReport(verdict, run);
    if (!fits || (await fits(verdict.arguments))) return edited(runAndReport(verdict, run), verdict.editNote);
    const unusable = new UnusableEditError("its input schema refuses the new values, or would change them");
    await verdict.report("failed", `It did not run. ${unusable.message}`);
    this.#stopping?.taken.delete(keyOf(call));
    return refused(refusalText(unusable));
  }

  async #permit<Args>(call: ModelCall<Args>): Promise<Permit<Args> | HoldpointError> {
    const options = await this.#optionsFor(call);
    if (this.#stopping) {
      options.signal?.throwIfAborted();
      const { gate, holds, taken } = this.#stopping;
      const index = holds.findIndex(({ toolCallId }) => toolCallId === call.id);
      // Taken off the list, because some providers use a call's id again in the next turn.
      const [listed] = index < 0 ? [] : holds.splice(index, 1);
      const key = keyOf(call);
      const held = listed ?? taken.get(key);
      if (held) {
        taken.set(key, held);
        return gate.claim(held.id, call.name, call.args, options).catch((error: unknown) => {
          // The model is told that it may repeat such a call, which then needs a new hold.
          if ([ExpiredError, RequestError, UnusableEditError].some((kind) => error instanceof kind))
            taken.delete(key);
          throw error;
        });
      }
      const kept = this.#verdicts.get(key);
      this.#verdicts.delete(key);
      if (kept) return kept as Permit<Args> | HoldpointError;
    }
    return this.#gate.authorize(call.name, call.args, options);
  }

  #keep(key: string, verdict: Permit<unknown> | HoldpointError): void {
    this.#verdicts.set(key, verdict);
    const [oldest] = this.#verdicts.keys();
    if (oldest && this.#verdicts.size > MAX_KEPT_VERDICTS) this.#verdicts.delete(oldest);
  }

  async #optionsFor({ id, signal, isEditable }: ModelCall): Promise<CallOptions> {
    // A model repeats a call under a new id, which would not find the hold that was left open for it.
    const isRepeatable = this.#options.withdrawAtDeadline === false && !this.interrupts;
    return Gate.optionsOf<CallOptions>(this.#gate, { callId: isRepeatable ? null : id }, this.#options, {
      signal,
      acceptsEdits: this.#options.acceptsEdits !== false && (await isEditable()),
    });
  }
}
