import { setTimeout as sleep } from "node:timers/promises";
import { shuttingDown } from "@/lib/base/runtime/shutdown";
import type { AgentApprovalView } from "@/lib/features/approvals/view";
import { RETRY_HEADER } from "@/lib/gate/judge";
import type { VerdictView } from "@/lib/gate/view";
import {
  apologise,
  clearExports,
  dropTable,
  editWorkflow,
  largeRefund,
  pushFix,
  repairOrder,
  requestsOf,
  splitCredit,
  type AgentName,
  type SampleCall,
} from "./tasks";

const SCRIPT = [
  dropTable,
  repairOrder,
  editWorkflow,
  largeRefund,
  pushFix,
  apologise,
  splitCredit,
  clearExports,
];

interface Agent {
  say: (call: SampleCall, text: string) => void;
  send: <Reply>(path: string, body?: object, headers?: object) => Promise<Reply>;
}

function connect(url: string, name: AgentName, key: string): Agent {
  return {
    say: (call, text) => console.log(`${name.padEnd(21)} ${call.tool_name.padEnd(16)} ${text}`),
    async send<Reply>(path: string, body?: object, headers?: object) {
      const response = await fetch(`${url}/api/v1/firewall/${path}`, {
        method: body ? "POST" : "GET",
        headers: { Authorization: `Bearer ${key}`, ...headers },
        body: body && JSON.stringify(body),
      });
      if (!response.ok) throw new Error(`${path} answered ${response.status}`);
      return (await response.json()) as Reply;
    },
  };
}

function inWords(reply: VerdictView): string {
  if (reply.verdict === "pending_approval") return `held for you: ${reply.approval_url}`;
  if (reply.reason_code === "approved") return "approved, and run once";
  if (reply.reason_code === "approved_with_edits") return `run once as ${JSON.stringify(reply.arguments)}`;
  if (reply.reason_code === "approval_rejected") return reply.reason;
  if (reply.verdict !== "deny") return "allowed";
  return reply.rule_label ? `denied by the rule "${reply.rule_label}"` : `denied: ${reply.reason}`;
}

async function followHold({ say, send }: Agent, call: SampleCall, id: string | null): Promise<void> {
  let state = "pending";
  while (state === "pending") ({ state } = await send<AgentApprovalView>(`approvals/${id}?wait=25`));
  if (state === "expired") return say(call, "not run: nobody decided in time");
  const retry = await send<VerdictView>("evaluate", call, { [RETRY_HEADER]: id });
  say(call, inWords(retry));
  if (retry.reason_code !== "approved" && retry.reason_code !== "approved_with_edits") return;
  await send(`approvals/${id}/outcome`, {
    status: "succeeded",
    summary: "The demo agent pretended to run it.",
  });
}

/** Agents that only pretend to have tools, but make real HTTP calls. When all holds have ended, they start again. */
export async function runDemoAgents(url: string, keys: Record<AgentName, string>): Promise<void> {
  try {
    for (let number = 1041; ;) {
      const holds: Parameters<typeof followHold>[] = [];
      for (const task of SCRIPT) {
        const agent = connect(url, task.agent, keys[task.agent]);
        for (const call of requestsOf(task, number++)) {
          const reply = await agent.send<VerdictView>("evaluate", call);
          agent.say(call, inWords(reply));
          if (reply.verdict === "pending_approval") holds.push([agent, call, reply.approval_id]);
        }
      }
      await Promise.all(holds.map((hold) => followHold(...hold)));
      console.log("\nThe agents start again in a moment.\n");
      await sleep(5000);
    }
  } catch (error) {
    if (!shuttingDown.aborted) throw error;
  }
}
