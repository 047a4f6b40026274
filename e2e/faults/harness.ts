import { setTimeout as sleep } from "node:timers/promises";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { WEBHOOK_EVENTS } from "@/lib/features/outbox/webhook-events";
import { startCluster, type Cluster } from "../support/postgres";
import { startReceiver } from "../support/receiver";
import { startServer, type Server } from "../support/server";
import { sql, type Database } from "../support/storage";
import { verifyLog } from "../support/verify-log";
import { until } from "../support/wait";
import { addWorkspace, HOLD_PROD_WRITES, setUpOwner } from "../support/workspace";
import {
  actAsAgent,
  actAsDecider,
  actAsPayer,
  editedRows,
  History,
  isReleased,
  PAYMENT_LIMIT,
  type Dice,
} from "./actors";
import { readRecord, violationsIn } from "./check";

export interface Plan {
  database: Database;
  /** Fixes each actor's choices and the schedule of faults. Their interleaving is the machine's. */
  seed: number;
  kills: number;
  /** Another build's entry point. */
  cli?: string;
}

function dice(seed: number): Dice {
  const generator = xoroshiro128plus(seed);
  generator.jump();
  return (limit) => uniformInt(generator, 0, limit - 1);
}

async function play({ seed, kills }: Plan, server: Server, cluster?: Cluster) {
  const instances = cluster ? [server, await server.addInstance()] : [server];
  const workspace = await addWorkspace(server, await setUpOwner(server));
  const { admin } = workspace;
  const receiver = await startReceiver(server);
  const history = new History();
  let isOver = false;
  let crashes = 0;
  try {
    await workspace.addRule({
      ...HOLD_PROD_WRITES,
      show_args: ["$"],
      editable_args: ["$.rows"],
      timeout_seconds: 3,
    });
    await workspace.addRule(PAYMENT_LIMIT);
    await workspace.notify(receiver, { approval_webhook_events: WEBHOOK_EVENTS });
    const { key } = await workspace.addAgent();
    const stage = {
      urls: instances.map(({ url }) => url),
      key,
      reviewer: admin,
      history,
      isOver: () => isOver,
    };
    const actors = Promise.all([
      ...[1, 2, 3, 4, 5, 6].map((n) => actAsAgent(stage, dice(seed * 100 + n))),
      ...[7, 8, 9, 10].map((n) => actAsDecider(stage, dice(seed * 100 + n), n % 2 ? "token" : "callback")),
      actAsPayer(stage, dice(seed * 100 + 11)),
    ]);

    // Each fault waits for work to be flowing, so that none falls on an idle server.
    const roll = dice(seed * 100);
    const claims = () => history.verdicts.filter(({ reply }) => isReleased(reply)).length;
    const editedClaims = () => history.verdicts.filter(({ reply }) => reply.verdict === "sanitize").length;
    const retriesWithoutEdits = () => {
      const edited = new Set(
        history.polls.filter((seen) => editedRows(seen.decision_reason)).map(({ id }) => id),
      );
      return history.verdicts.filter(({ named, acceptsEdits }) => edited.has(named) && !acceptsEdits).length;
    };
    const flowing = async () => {
      const target = claims() + 3;
      await until("more calls to be approved and claimed", () => claims() >= target, 60_000);
      await sleep(roll(500));
    };
    for (let kill = 0; kill < kills; kill++) {
      await flowing();
      const victim = instances[roll(instances.length)];
      await victim.kill();
      await victim.start();
      if (!cluster || kill % 4 !== 0) continue;
      await flowing();
      await cluster.stop("immediate");
      await cluster.start();
      crashes++;
    }
    await flowing();
    await until(
      "edited approvals to be retried",
      () => editedClaims() > 0 && retriesWithoutEdits() > 0,
      60_000,
    );
    isOver = true;
    await actors;

    const open = `SELECT 1 FROM "Approval" WHERE state = 'pending' UNION SELECT 1 FROM "OutboxMessage" WHERE status = 'pending'`;
    await until(
      "holds to end and messages to go",
      () => sleep(200).then(async () => (await sql(server.env, open)).length === 0),
      120_000,
    );
    const record = await readRecord(admin);
    const violations = violationsIn(history, record, receiver.messages);
    for (const { request_id, err } of instances.flatMap(({ log }) => log()))
      if (request_id && history.surprises.some((reply) => reply.includes(request_id)))
        console.error(err.stack);
    if (!(await verifyLog(admin)).ok) violations.push("the audit chain is broken");
    if (instances.some(({ hasExited }) => hasExited())) violations.push("a server exited by itself");
    return {
      violations,
      kills,
      databaseCrashes: crashes,
      verdicts: history.verdicts.length,
      approvals: record.approvals.length,
      claims: claims(),
      editedClaims: editedClaims(),
      retriesWithoutEdits: retriesWithoutEdits(),
      limitsReached: history.overLimit,
      decisions: history.decisions.length,
      decisionsThatLost: history.decisions.filter((reply) => reply.already_resolved).length,
      webhooks: receiver.messages.length,
      unanswered: history.unanswered,
    };
  } finally {
    isOver = true;
    await receiver.stop();
  }
}

/** Runs agents, reviewers and callbacks against servers that keep being killed, then checks what was recorded. */
export async function runFaults(plan: Plan) {
  const cluster = plan.database === "postgresql" ? await startCluster({ durable: true }) : undefined;
  let server: Server | undefined;
  try {
    server = await startServer({ ...plan, clusterUrl: cluster?.url, env: { HOLDPOINT_LOG_LEVEL: "warn" } });
    return await play(plan, server, cluster);
  } finally {
    await server?.stop();
    await cluster?.remove();
  }
}
