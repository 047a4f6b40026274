import { createInterface } from "node:readline";
import { parseJson } from "@/lib/base/json/parse";
import { stringifyJson } from "@/lib/base/json/write";
import { Holdpoint, HoldpointError, refusalText } from "@/lib/client/client";
import { spawnPython } from "../../support/python";
import type { Step } from "./table";

export type Task = Pick<Step, "via" | "tool" | "args" | "options" | "throwIn"> & { approvalId?: string };

export interface Result {
  runs: string[];
  holds: string[];
  notes: string[];
  error?: string;
  refusal?: string;
}

export interface Runner {
  run(task: Task): Promise<Result>;
  stop?(): void;
}

class OwnError extends Error {
  name = "OwnError";
}

export const javascriptRunner = (): Runner => ({
  async run({ via, tool, args, options, throwIn, approvalId }) {
    const result: Result = { runs: [], holds: [], notes: [] };
    const run = (judged) => {
      result.runs.push(stringifyJson(judged));
      if (throwIn === "tool") throw new OwnError(args);
    };
    const onHold = ({ id }) => {
      result.holds.push(id);
      if (throwIn === "onHold") throw new OwnError();
    };
    const onEdit = ({ note }) => {
      result.notes.push(note);
      if (throwIn === "onEdit") throw new OwnError();
    };
    try {
      const gate = new Holdpoint({ ...options, onHold, onEdit });
      const given = parseJson(args);
      let permit;
      if (via === "submit") ({ permit } = await gate.submit(tool, given));
      else if (via === "claim") permit = await gate.claim(approvalId, tool, given);
      else await gate.guard(tool, run)(given, approvalId ? { resume: approvalId } : {});
      if (permit) run(permit.arguments);
      await permit?.report("succeeded");
    } catch (error) {
      result.error = error.name;
      if (error instanceof HoldpointError) result.refusal = refusalText(error);
    }
    return result;
  },
});

/** One process for all tasks: a line of JSON in, a line out. */
export function pythonRunner(mode: "sync" | "async"): Runner {
  const child = spawnPython(["e2e/clients/scenarios/runner.py", mode]);
  child.stderr.pipe(process.stderr, { end: false });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  return {
    async run(task) {
      child.stdin.write(`${JSON.stringify(task)}\n`);
      return JSON.parse((await lines.next()).value);
    },
    stop: () => child.kill(),
  };
}
