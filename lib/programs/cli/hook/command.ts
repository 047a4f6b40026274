import type { JsonObject } from "@/lib/base/json/value";
import { stringifyJson } from "@/lib/base/json/write";
import { readEvent } from "./event";
import { HOSTS, type HostId } from "./hosts/all";
import { judge } from "./judge";
import { DEFAULT_DEADLINE, HOOK_FLAGS, OVERRUN_SECONDS, readOptions } from "./options";

async function print(answer: JsonObject | null): Promise<void> {
  if (!answer) return;
  await new Promise((resolve, reject) =>
    process.stdout.write(`${stringifyJson(answer)}\n`, (error) => (error ? reject(error) : resolve(null))),
  );
}

/** After the tool has run, a failure here would only hide its result from the model. */
async function report(hostId: HostId): Promise<void> {
  const event = await readEvent(hostId).catch(() => null);
  if (!event) return;
  if (!event.isAfter) throw new Error(`--report does not judge ${HOSTS[hostId].before} events.`);
  const { reportOutcome } = await import("./outcome");
  await reportOutcome(event, HOSTS[hostId])
    .then(print)
    .catch(() => {});
}

/** Resolves only if the tool may run, or has already run. */
export async function hook(args: string[]): Promise<void> {
  const { values, positionals } = process.getBuiltinModule("util").parseArgs({
    args,
    allowPositionals: true,
    options: { ...HOOK_FLAGS, report: { type: "boolean" } },
  });
  const options = readOptions(positionals, values, DEFAULT_DEADLINE);
  const overdue = (): never => {
    throw new Error("the hook ran out of time.");
  };
  setTimeout(overdue, (options.deadline + OVERRUN_SECONDS) * 1000);
  if (values.report) return report(options.hostId);

  const event = await readEvent(options.hostId);
  if (event.isAfter) throw new Error("the tool has already run. The hook for that event needs --report.");
  await print(await judge(event, options));
}
