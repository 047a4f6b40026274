// A well-behaved agent in a process of its own. Told what to ask, it asks until told to stop, and gives its slowest time.
import { setTimeout as sleep } from "node:timers/promises";

let asking = false;

process.on("message", async (order) => {
  asking = order !== "stop";
  if (!asking) return;
  const result = { slowest: 0, failed: 0 };
  while (asking) {
    const started = performance.now();
    const reply = await fetch(order.url, order.init).catch(() => null);
    await reply?.text();
    result.slowest = Math.max(result.slowest, performance.now() - started);
    if (!reply?.ok) result.failed++;
    await sleep(5);
  }
  process.send(result);
});
