import { mergeOptions, type WaitOptions } from "./options";

/** Leave to run one call, once. */
export interface Permit<Args> {
  /** The arguments that were judged, or their sanitised or edited form. Run the tool with these. */
  arguments: Args;
  verdict: "allow" | "audit" | "sanitize";
  reasonCode: string;
  /** Set if a reviewer approved the call. */
  approvalId: string | null;
  /** Set if the reviewer changed the arguments: what was changed, in words for a model. */
  editNote?: string;
  /** Tells the reviewer how an approved call went. It never throws. */
  report: (status: "succeeded" | "failed", summary?: string) => Promise<void>;
}

export type Tool<Args, Result> = (args: Args, context: { signal?: AbortSignal }) => Result;
export type Guarded<Args, Result, Options> = (args: Args, options?: Options) => Promise<Awaited<Result>>;

export async function runAndReport<Args, Result>(
  permit: Permit<Args>,
  tool: (args: Args) => Result,
): Promise<Awaited<Result>> {
  try {
    const result = await tool(permit.arguments);
    await permit.report("succeeded");
    return result;
  } catch (error) {
    // Only the error's kind: its message could quote the arguments.
    await permit.report("failed", error instanceof Error ? error.name : undefined);
    throw error;
  }
}

export abstract class Gate<Options extends WaitOptions> {
  readonly #defaults: Options;

  constructor(defaults: Options) {
    this.#defaults = defaults;
  }

  protected abstract ask<Args>(name: string, args: Args, options: Options): Promise<Permit<Args>>;

  /** The options that a call would have: the gate's defaults, overridden by each layer in turn. */
  static optionsOf<Options extends WaitOptions>(
    gate: Gate<Options>,
    ...layers: (Options | undefined)[]
  ): Options {
    return mergeOptions(gate.#defaults, ...layers);
  }

  /** Resolves only if the tool may run, waiting for a reviewer if the call is held. */
  authorize<Args>(name: string, args: Args, options?: Options): Promise<Permit<Args>> {
    return this.ask(name, args, Gate.optionsOf<Options>(this, options));
  }

  /** Wraps a tool, so that each call of it is judged first and runs at most once. */
  guard<Args = void, Result = unknown>(
    name: string,
    tool: Tool<Args, Result>,
    defaults?: Options,
  ): Guarded<Args, Result, Options> {
    return async (args, given): Promise<Awaited<Result>> => {
      const options = Gate.optionsOf<Options>(this, defaults, given);
      const permit = await this.ask(name, args, options);
      return runAndReport(permit, (judged) => tool(judged, { signal: options.signal }));
    };
  }
}
