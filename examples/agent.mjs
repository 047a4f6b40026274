// A scripted agent with two guarded tools. Run: HOLDPOINT_KEY=… node examples/agent.mjs
import { Holdpoint, HoldpointError } from "holdpoint/client";

const gate = new Holdpoint({
  agentId: "example-agent",
  runId: `example-${Date.now()}`,
  onHold: ({ url }) => console.log(`Held. Decide at ${url}`),
});

const lookUp = gate.guard("orders.lookup", ({ order }) => ({ order, total: 42 }));
const refund = gate.guard("payments.refund", ({ order, amount }) =>
  console.log(`Refunded ${amount} on ${order}`),
);

try {
  const { order, total } = await lookUp({ order: "A-1042" });
  await refund({ order, amount: total }, { justification: "The parcel never arrived." });
} catch (error) {
  if (!(error instanceof HoldpointError)) throw error;
  console.log(`${error.name}: ${error.message}`);
  process.exitCode = 1;
}
