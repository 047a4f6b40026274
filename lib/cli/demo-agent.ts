import { setTimeout as sleep } from "node:timers/promises";
import type { AgentApprovalView } from "@/lib/approvals/view";
import { RETRY_HEADER } from "@/lib/gate/judge";
import type { VerdictView } from "@/lib/gate/view";
import { shuttingDown } from "@/lib/runtime/shutdown";

const SCRIPT = [
  { tool_name: "orders.lookup", arguments: { order: "A-1042" } },
  {
    tool_name: "payments.refund",
    arguments: { order: "A-1042", amount: 249.9, currency: "EUR" },
    justification: "The order was charged twice.",
  },
  {
    tool_name: "db.write",
    arguments: { connection: "staging", sql: "UPDATE orders SET status = 'refunded' WHERE id = 1042" },
  },
  {
    tool_name: "db.write",
    arguments: { connection: "prod", sql: "UPDATE orders SET status = 'refunded' WHERE id = 1042" },
    justification: "Marks the order as refunded. The same statement worked on staging.",
  },
  {
    tool_name: "files.delete",
    arguments: { path: "/srv/exports", recursive: true },
    justification: "Clearing old exports to free disk space.",
  },
];

/** An agent that only pretends to have tools, but makes real HTTP calls. When all are decided, it starts again. */
export async function runDemoAgent(url: string, key: string): Promise<void> {
  async function send<Reply>(path: string, body?: object, headers?: object): Promise<Reply> {
    const response = await fetch(`${url}/api/v1/firewall/${path}`, {
      method: body ? "POST" : "GET",
      headers: { Authorization: `Bearer ${key}`, ...headers },
      body: body && JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${path} answered ${response.status}`);
    return (await response.json()) as Reply;
  }

  async function call(body: (typeof SCRIPT)[number]): Promise<void> {
    const say = (text: string): void => console.log(`agent  ${body.tool_name.padEnd(16)} ${text}`);
    const first = await send<VerdictView>("evaluate", body);
    const id = first.approval_id;
    if (first.verdict !== "pending_approval") return say(first.verdict);
    say(`held, waiting: ${first.approval_url}`);
    while ((await send<AgentApprovalView>(`approvals/${id}?wait=25`)).state === "pending");
    const retry = await send<VerdictView>("evaluate", body, { [RETRY_HEADER]: id });
    say(`${retry.verdict}: ${retry.reason}`);
    if (retry.reason_code !== "approved") return;
    await send(`approvals/${id}/outcome`, {
      status: "succeeded",
      summary: "The demo agent pretended to run it.",
    });
  }

  try {
    for (let run = 1; ; run++) {
      const provenance = { agent_id: "support-agent", agent_run_id: `run-${run}` };
      await Promise.all(
        SCRIPT.map((step, index) => sleep(400 * index).then(() => call({ ...step, ...provenance }))),
      );
      await sleep(5000);
    }
  } catch (error) {
    if (!shuttingDown.aborted) throw error;
  }
}
