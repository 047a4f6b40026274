import { setImmediate as nextTurn } from "node:timers/promises";
import { CommitFailed } from "./failure";
import { writeIn, type Tx } from "./write";

const MAX_BATCH = 128;

interface Job<In, Out> {
  input: In;
  since: number;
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
      const inputs = jobs.map((job) => job.input);
      const together = (tx: Tx): ReturnType<typeof work> => {
        reached = true;
        return work(tx, inputs);
      };
      // A batch is as late as its newest job, so that an outage does not outlast the jobs that waited through it.
      const results = await writeIn(workspaceId, together, jobs.at(-1)?.since);
      results.forEach((result, at) =>
        result instanceof Error ? jobs[at]?.reject(result) : jobs[at]?.resolve(result),
      );
    } catch (error) {
      // One bad row may be the cause, so each job gets a try of its own, while there is time.
      const isUndone = reached && !(error instanceof CommitFailed);
      if (isUndone && jobs.length > 1) for (const job of jobs) await commit(workspaceId, [job]);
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
      const job = { input, since: performance.now(), resolve, reject };
      if (waiting.get(workspaceId)?.push(job)) return;
      const queue = [job];
      waiting.set(workspaceId, queue);
      void drain(workspaceId, queue);
    });
}
