import { setTimeout as sleep } from "node:timers/promises";
import { Agent, prodWrite, RETRY_HEADER } from "../support/agent";
import { Api, type Json, type Reply } from "../support/api";
import { Member } from "../support/member";
import { signature, WEBHOOK_SECRET } from "../support/workspace";

/** What the callers were told. A request that got no answer, or a 503, promises nothing and is only counted. */
export class History {
  /** `call` is the number that makes a production write unique, and null for a harmless read. */
  verdicts: { call: number | null; named: string; acceptsEdits: boolean; reply: Json }[] = [];
  /** The request ids of the payments that were let through. */
  paid: string[] = [];
  /** How many customers reached their limit. */
  overLimit = 0;
  decisions: Json[] = [];
  polls: Json[] = [];
  surprises: string[] = [];
  unanswered = 0;
}

export interface Stage {
  urls: string[];
  key: string;
  reviewer: Member;
  history: History;
  isOver: () => boolean;
}

/** A number below `limit`. */
export type Dice = (limit: number) => number;

async function answered({ history }: Stage, request: Promise<Reply>) {
  const reply = await request.catch(() => null);
  if (reply?.status === 200) return reply.body;
  if (reply && reply.status !== 503) history.surprises.push(`${reply.status} ${reply.text}`);
  history.unanswered++;
  await sleep(50);
  return null;
}

/** The production write with this number. Reviewers may lower its `rows`. */
export const writeOf = (call: number, rows = 100) => prodWrite({ call, rows });

export const isReleased = ({ verdict }: Json) => verdict === "allow" || verdict === "sanitize";

/** An edit is repeated in its decision's reason, which tells of it even if the reply was lost. */
export const editedRows = (reason: string | null) =>
  Number(/ rows (\d+)$/.exec(reason ?? "")?.[1]) || undefined;

let calls = 0;

/**
 * Holds a call and races itself for the approval. Now and then it asks too early, for another call, or gives up.
 * Most of its requests accept edits, so an edited approval meets retries of both kinds.
 */
export async function actAsAgent(stage: Stage, roll: Dice) {
  const { urls, history } = stage;
  const send: Agent["send"] = (...request) => new Agent(urls[roll(urls.length)], stage.key).send(...request);
  async function evaluate(call: number | null, id = "") {
    const acceptsEdits = roll(3) > 0;
    const body = {
      ...(call === null ? { tool_name: "docs.read" } : writeOf(call)),
      ...(acceptsEdits && { accepts_edits: true }),
    };
    const reply = await answered(stage, send("POST", "evaluate", body, { [RETRY_HEADER]: id }));
    if (reply) history.verdicts.push({ call, named: id, acceptsEdits, reply });
    return reply;
  }

  while (!stage.isOver()) {
    const call = ++calls;
    const id = (await Promise.all([evaluate(call), evaluate(null)]))[0]?.approval_id;
    if (!id) continue;
    if (roll(4) === 0) await evaluate(call, id);
    if (roll(10) === 0) await answered(stage, send("POST", `approvals/${id}/cancel`));
    let seen;
    while (!stage.isOver() && (!seen || seen.state === "pending"))
      seen = await answered(stage, send("GET", `approvals/${id}?wait=2`));
    if (seen) history.polls.push(seen);
    if (roll(4) === 0) await evaluate(-call, id);
    await Promise.all([evaluate(call, id), evaluate(call, id), evaluate(call, id)]);
  }
}

export const PAYMENT = { amount: 10, limit: 50 };
/** A window that outlasts the run, so that a total can only grow. */
export const PAYMENT_LIMIT = {
  tools: ["pay"],
  verdict: "deny",
  limit: { sum: "$.amount", per: ["$.customer"], window_seconds: 86_400, above: PAYMENT.limit },
};

/** Pays one customer from all instances at once until it is refused, then takes the next. */
export async function actAsPayer(stage: Stage, roll: Dice) {
  const { urls, history } = stage;
  async function pay(customer: string) {
    // The run id tells from the events whom a call paid, even if its answer was lost.
    const body = {
      tool_name: "pay",
      arguments: { customer, amount: PAYMENT.amount },
      agent_run_id: customer,
    };
    const reply = await answered(
      stage,
      new Agent(urls[roll(urls.length)], stage.key).send("POST", "evaluate", body),
    );
    if (reply?.verdict === "audit") history.paid.push(reply.request_id);
    return reply?.verdict === "deny";
  }
  while (!stage.isOver()) {
    const customer = `customer-${history.overLimit}`;
    const refused = await Promise.all([1, 2, 3].map(() => pay(customer)));
    if (refused.includes(true)) history.overLimit++;
    await sleep(roll(200));
  }
}

/** Decides holds, by token or by signed callback. Deciders pick from the same few, so that they collide. */
export async function actAsDecider(stage: Stage, roll: Dice, via: "token" | "callback") {
  while (!stage.isOver()) {
    const url = stage.urls[roll(stage.urls.length)];
    const reviewer = new Member(url, stage.reviewer.headers);
    const queue = (await answered(stage, reviewer.send("GET", "firewall/approvals?limit=200")))?.data ?? [];
    if (queue.length === 0) {
      await sleep(10);
      continue;
    }
    // Mostly the newest, which agents wait for; else the oldest, which race their expiry.
    const { id, editable_args: editable } = queue.at(
      roll(8) === 0 ? 0 : -1 - roll(Math.min(queue.length, 3)),
    );
    const decision = roll(5) === 0 ? "rejected" : "approved";
    const mayEdit = via === "token" && decision === "approved" && editable.length > 0;
    const rows = mayEdit && roll(8) > 0 ? 1 + roll(99) : undefined;
    const body = JSON.stringify({
      decision,
      reason: `roll ${roll(1e9)}${rows ? ` rows ${rows}` : ""}`,
      edits: rows && { "$.rows": rows },
    });
    const signed = { "x-orca-signature": signature(WEBHOOK_SECRET, `${id}\n${body}`) };
    const reply = await answered(
      stage,
      via === "token"
        ? reviewer.send("PATCH", `firewall/approvals/${id}`, body)
        : new Api(url).send("POST", `/api/v1/firewall/approvals/${id}/callback`, body, signed),
    );
    if (reply) stage.history.decisions.push({ ...reply, asked: JSON.parse(body) });
  }
}
