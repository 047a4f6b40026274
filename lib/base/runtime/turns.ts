// Node handles everything that is ready before it looks for more, so thousands of requests that arrive together would
// keep the next one waiting until all are done.

/** So much starts without waiting in one turn of the event loop. */
const AT_ONCE = 32;
/** Beyond that, each turn takes this many pieces of one caller's work, and the next turn another caller's. */
const PER_TURN = 8;

const queues = new Map<string, (() => void)[]>();
let started = 0;
let isScheduled = false;

function endTurn(): void {
  started = 0;
  isScheduled = false;
  const [first] = queues;
  if (!first) return;
  const [caller, queue] = first;
  const due = queue.splice(0, PER_TURN);
  queues.delete(caller);
  if (queue.length > 0) queues.set(caller, queue);
  schedule();
  for (const work of due) work();
}

function schedule(): void {
  if (!isScheduled) setImmediate(endTurn);
  isScheduled = true;
}

/** Runs `work` now, unless it is part of a crowd. A caller's work starts in the order in which it came. */
export function inTurn(caller: string, work: () => void): void {
  schedule();
  const queue = queues.get(caller);
  if (queue) queue.push(work);
  else if (started++ < AT_ONCE) work();
  else queues.set(caller, [work]);
}
