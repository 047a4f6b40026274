import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { Worker } from "node:worker_threads";
import type { Config } from "@/lib/base/runtime/config";
import { log } from "@/lib/base/runtime/log";
import { shuttingDown } from "@/lib/base/runtime/shutdown";
import type { Thread } from "@/lib/http/route";
import type { ThreadAddress } from "./forward";

export type SideThread = Exclude<Thread, "main">;

export interface ThreadData {
  config: Config;
  secret: string;
}

/** `drain`: answer whoever waits. `close`: no request is left. */
export type ThreadOrder = "drain" | "close";

/** A third of the default. It saves each busy thread some 20 MiB. */
const resourceLimits = { maxYoungGenerationSizeMb: 16 };

interface Running {
  order: (order: ThreadOrder) => void;
  address: Promise<ThreadAddress>;
  exited: Promise<unknown>;
}

/** Starts each thread when it is first needed, and again after it has failed. */
export class SideThreads {
  readonly #running = new Map<SideThread, Running>();

  constructor(
    private readonly entry: string,
    private readonly config: Config,
  ) {
    shuttingDown.addEventListener("abort", () => this.#running.forEach(({ order }) => order("drain")));
  }

  addressOf(thread: SideThread): Promise<ThreadAddress> {
    const running = this.#running.get(thread) ?? this.#start(thread);
    this.#running.set(thread, running);
    return running.address;
  }

  async close(): Promise<void> {
    const running = [...this.#running.values()];
    for (const { order } of running) order("close");
    await Promise.all(running.map(({ exited }) => exited));
  }

  #start(thread: SideThread): Running {
    const secret = randomBytes(16).toString("hex");
    const workerData: ThreadData = { config: this.config, secret };
    const worker = new Worker(this.entry, { name: thread, workerData, resourceLimits });
    const order = (order: ThreadOrder): void => worker.postMessage(order);
    if (shuttingDown.aborted) order("drain");
    worker.on("error", (error) =>
      log().error({ err: error, thread }, "a thread failed, and will be started again"),
    );
    const exited = new Promise((resolve) => worker.on("exit", resolve)).then(() =>
      this.#running.delete(thread),
    );
    const address = once(worker, "message").then(([port]) => ({ port: port as number, secret }));
    return { order, address, exited };
  }
}
