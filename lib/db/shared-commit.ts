import { setImmediate as nextTurn } from "node:timers/promises";
import { writeIn, type Tx } from "./write";

const MAX_BATCH = 128;

interface Job<In, Out> {
  input: In;
  resolve: (output: Out) => void;
  reject: (error: unknown) => void;
}

/**
 * Lets a workspace's concurrent writes share one transaction, and so one disk flush.
 * `work` gives a result for each input; an `Error` among them fails that input alone.
 */
export function sharedCommit<In, Out>(
  work: (tx: Tx, inputs: In[]) => Promise<(Out | Error)[]>,
): (workspaceId: number, input: In) => Promise<Out> {
  const waiting = new Map<number, Job<In, Out>[]>();

  async function commit(workspaceId: number, jobs: Job<In, Out>[]): Promise<void> {
    let reached = false;
    try {
      const results = await writeIn(workspaceId, (tx) => {
        reached = true;
        return work(
          tx,
          jobs.map((job) => job.input),
        );
      });
      results.forEach((result, at) =>
        result instanceof Error ? jobs[at]?.reject(result) : jobs[at]?.resolve(result),
      );
    } catch (error) {
      // Once the database was reached, one bad row may be the cause, so each job gets a try of its own.
      if (reached && jobs.length > 1) for (const job of jobs) await commit(workspaceId, [job]);
      else for (const job of jobs) job.reject(error);
    }
  }

  async function drain(workspaceId: number, queue: Job<In, Out>[]): Promise<void> {
    while (queue.length > 0) {
      await nextTurn();
      await commit(workspaceId, queue.splice(0, MAX_BATCH));
    }
    waiting.delete(workspaceId);
  }

  return (workspaceId, input) =>
    new Promise((resolve, reject) => {
      const job = { input, resolve, reject };
      if (waiting.get(workspaceId)?.push(job)) return;
      const queue = [job];
      waiting.set(workspaceId, queue);
      void drain(workspaceId, queue);
    });
}
