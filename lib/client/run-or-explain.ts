import { HoldpointError, refusalText } from "./errors";
import type { Gate } from "./guard";
import type { CallOptions } from "./options";

/** For adapters: a refusal becomes the tool's result. The tool's own errors, and an abort, still throw. */
export async function runOrExplain<Args>(
  gate: Gate<CallOptions>,
  name: string,
  args: Args,
  tool: (args: Args) => unknown,
  options: CallOptions,
  asResult: (refusal: string) => unknown,
): Promise<unknown> {
  let ran = false;
  const run = (judged: Args): unknown => {
    ran = true;
    return tool(judged);
  };
  try {
    return await gate.guard(name, run)(args, options);
  } catch (error) {
    if (ran || !(error instanceof HoldpointError)) throw error;
    return asResult(refusalText(error));
  }
}
