import { createHash, randomUUID } from "node:crypto";
import { authenticateKey } from "@/lib/features/access/key-lookup";
import { decideAsMember } from "@/lib/features/approvals/decide";
import { expireOverdue } from "@/lib/features/approvals/expire";
import { recordOutcome } from "@/lib/features/approvals/outcome";
import { callSchema, toCall } from "@/lib/gate/call";
import { judgeCall } from "@/lib/gate/judge";
import {
  answerTicket,
  apologise,
  clearExports,
  dropTable,
  editWorkflow,
  largeRefund,
  pushFix,
  repairOrder,
  requestsOf,
  smallRefund,
  type SampleCall,
  type Task,
} from "./tasks";
import { HOLD_SECONDS, type SampleWorkspace } from "./workspace";

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;
export const HISTORY_MS = 7 * 24 * HOUR;

/** Each task as often as it should come up. */
const MIX = [
  ...[answerTicket, answerTicket, answerTicket, answerTicket, smallRefund, smallRefund],
  ...[largeRefund, largeRefund, largeRefund, repairOrder, repairOrder, clearExports, dropTable],
  ...[apologise, editWorkflow, pushFix],
];

/** One run of a task. It yields how long to wait before its next step, in milliseconds. */
type Run = AsyncGenerator<number, void>;

/** From 0 to 1, and the same at every start. */
function chance(what: string, number: number): number {
  return createHash("sha256").update(`${what} ${number}`).digest().readUInt32BE() / 2 ** 32;
}

function isWorkingTime(at: number): boolean {
  const date = new Date(at);
  return date.getDay() % 6 !== 0 && date.getHours() >= 8 && date.getHours() < 18;
}

async function* run({ id, keys, reviewers }: SampleWorkspace, task: Task, number: number): Run {
  const agent = await authenticateKey(keys[task.agent], "gateway");
  const judge = (call: SampleCall, approvalIds: string[] = []): ReturnType<typeof judgeCall> =>
    judgeCall(toCall(callSchema.parse(call)), {
      agent,
      approvalIds,
      requestId: `sample-${randomUUID()}`,
      source: "evaluate",
    });

  for (const call of requestsOf(task, number)) {
    yield 3 * SECOND;
    const { approval } = await judge(call);
    if (!approval) continue;

    const fate = chance("fate", number);
    if (fate < 0.08) {
      yield HOLD_SECONDS * SECOND;
      return expireOverdue(id);
    }
    // Most are decided within minutes, and a few take far longer.
    yield Math.round(20 * SECOND + chance("wait", number) ** 3 * 25 * MINUTE);
    const rejects = fate < 0.24;
    await decideAsMember(reviewers[task.agent], approval.id, {
      decision: rejects ? "rejected" : "approved",
      reason: (rejects && task.objection) || null,
    });
    yield SECOND;
    await judge(call, [approval.id]);
    if (rejects) return;
    yield 2 * SECOND;
    await recordOutcome(agent.key, approval.id, {
      status: "succeeded",
      summary: "Sample data: nothing ran.",
    });
  }
}

/** Sends a week of runs through the real gate in the order of their times, so that every record agrees. */
export async function playHistory(workspace: SampleWorkspace, clock: { at: number }): Promise<void> {
  // The last hold must have ended by now.
  const lastStart = clock.at + HISTORY_MS - HOLD_SECONDS * SECOND - MINUTE;
  const waiting: { at: number; steps: Run }[] = [];
  for (let at = clock.at + MINUTE, number = 800; at < lastStart; number++) {
    const task = MIX[Math.floor(chance("task", number) * MIX.length)] ?? answerTicket;
    waiting.push({ at, steps: run(workspace, task, number) });
    at += Math.round((0.2 + chance("gap", number)) * (isWorkingTime(at) ? 40 * MINUTE : 3 * HOUR));
  }

  for (let next; (next = waiting.sort((a, b) => a.at - b.at).shift());) {
    clock.at = next.at;
    const { done, value: wait } = await next.steps.next();
    if (!done) waiting.push({ ...next, at: next.at + wait });
  }
}
