import { hashJson } from "@/lib/base/json/hash";
import type { Json } from "../support/api";
import type { Member } from "../support/member";
import type { Message } from "../support/receiver";
import { editedRows, isReleased, PAYMENT, writeOf, type History } from "./actors";

/** What the server holds once all is quiet. */
export async function readRecord(admin: Member) {
  return {
    approvals: await admin.list("firewall/approvals?state=all"),
    events: await admin.list("firewall/events"),
    audit: await admin.list("audit"),
    deliveries: await admin.list("firewall/deliveries"),
  };
}

type Record = Awaited<ReturnType<typeof readRecord>>;

function repeated(ids: string[]) {
  const seen = new Set();
  return ids.filter((id) => seen.has(id) || !seen.add(id));
}

function* lost({ verdicts, decisions, polls }: History, record: Record, approvals: Map<string, Json>) {
  const events = new Map(record.events.map((event) => [event.request_id, event.verdict]));
  for (const { reply } of verdicts) {
    if (events.get(reply.request_id) !== reply.verdict) yield `lost: the event of ${reply.request_id}`;
    if (reply.approval_id && !approvals.has(reply.approval_id)) yield `lost: the hold ${reply.approval_id}`;
    if (isReleased(reply) && !approvals.get(reply.approval_id)?.claimed_at)
      yield `lost: the claim of ${reply.approval_id}`;
  }
  for (const { id, state, decision_reason } of [...decisions, ...polls]) {
    const now = approvals.get(id);
    if (state !== "pending" && (now?.state !== state || now.decision_reason !== decision_reason))
      yield `lost: ${id} was said to be ${state}, and is ${now?.state}`;
  }
  for (const { id, asked, already_resolved } of decisions)
    if (!already_resolved && approvals.get(id)?.decision_reason !== asked.reason)
      yield `lost: the decision on ${id}`;
}

function* twice({ verdicts, decisions }: History, { audit, approvals }: Record) {
  const entries = (pattern: RegExp) =>
    audit.filter(({ action }) => pattern.test(action)).map(({ target }) => target.id);
  const [decided, claimed] = [entries(/_approval_(approve|reject|expire)$/), entries(/_approval_claim$/)];
  const won = decisions.filter((reply) => !reply.already_resolved).map((reply) => reply.id);
  const allowed = verdicts.filter(({ reply }) => isReleased(reply)).map(({ reply }) => reply.approval_id);
  for (const id of [...repeated(won), ...repeated(decided)]) yield `decided twice: ${id}`;
  for (const id of [...repeated(allowed), ...repeated(claimed)]) yield `claimed twice: ${id}`;
  const [hasDecision, hasClaim] = [new Set(decided), new Set(claimed)];
  for (const { id, decided_at, claimed_at } of approvals)
    if ((decided_at && !hasDecision.has(id)) || Boolean(claimed_at) !== hasClaim.has(id))
      yield `not audited: ${id}`;
}

function* unapproved({ verdicts }: History, approvals: Map<string, Json>) {
  for (const { call, reply } of verdicts) {
    if (call === null || ["pending_approval", "deny"].includes(reply.verdict)) continue;
    const approval = approvals.get(reply.approval_id);
    if (approval?.state !== "approved" || approval.args_hash !== hashJson(writeOf(call).arguments))
      yield `passed unapproved: call ${call}`;
  }
}

/** An edited approval releases the reviewer's arguments and no others, and only to a retry that accepts edits. */
function* misedited({ verdicts }: History, approvals: Map<string, Json>) {
  for (const { call, acceptsEdits, reply } of verdicts) {
    if (call === null || !isReleased(reply)) continue;
    const id = reply.approval_id;
    const rows = editedRows(approvals.get(id)?.decision_reason);
    const released = reply.verdict === "sanitize" ? reply.arguments : writeOf(call).arguments;
    if (hashJson(released) !== hashJson(writeOf(call, rows).arguments))
      yield `released ${reply.verdict === "allow" ? "the original" : "other arguments"}: ${id}`;
    else if (Boolean(rows) !== (reply.reason_code === "approved_with_edits")) yield `mislabelled: ${id}`;
    if (rows && !acceptsEdits) yield `released an edit to a retry that accepts none: ${id}`;
  }
  for (const { id, decision_reason, edits } of approvals.values())
    if (editedRows(decision_reason) !== edits?.[0].after) yield `lost: the edit of ${id}`;
}

/** A customer who was refused must have been paid up to the limit exactly: no call is lost or counted twice. */
function* miscounted({ paid }: History, { events }: Record) {
  const totals = new Map<string, number>();
  const refused = new Set<string>();
  const recorded = new Set<string>();
  for (const { tool_name, verdict, agent_run_id: customer, request_id } of events) {
    if (tool_name !== "pay") continue;
    if (verdict === "deny") refused.add(customer);
    else totals.set(customer, (totals.get(customer) ?? 0) + PAYMENT.amount);
    recorded.add(request_id);
  }
  for (const requestId of paid) if (!recorded.has(requestId)) yield `lost: the payment ${requestId}`;
  for (const [customer, total] of totals)
    if (total > PAYMENT.limit) yield `overshot: ${customer} got ${total}`;
  for (const customer of refused)
    if ((totals.get(customer) ?? 0) < PAYMENT.limit) yield `refused early: ${customer}`;
  if (refused.size === 0) yield "no limit was reached, so none was checked";
}

/** A hold's first message is dropped by design if the hold ends before it can be sent. Its last never is. */
function* unsent({ approvals, deliveries }: Record, messages: Message[]) {
  const name = (id: string, event: string) => `${event} for ${id}`;
  const arrived = new Set(messages.map(({ body }) => name(body.data.approval_id, body.event)));
  const dropped = new Set(
    deliveries.filter(({ status }) => status === "cancelled").map((one) => name(one.approval_id, one.event)),
  );
  for (const { id, state } of approvals) {
    const [first, last] = ["pending", state].map((state) => name(id, `firewall.approval.${state}`));
    if (!arrived.has(first) && !dropped.has(first)) yield `never arrived: ${first}`;
    if (!arrived.has(last)) yield `never arrived: ${last}`;
  }
}

/** Every way in which the record breaks what the callers were told, or what the gate promises. */
export function violationsIn(history: History, record: Record, messages: Message[]) {
  const approvals = new Map(record.approvals.map((approval) => [approval.id, approval]));
  return [
    ...lost(history, record, approvals),
    ...twice(history, record),
    ...unapproved(history, approvals),
    ...misedited(history, approvals),
    ...miscounted(history, record),
    ...unsent(record, messages),
    ...history.surprises.map((reply) => `unexpected answer: ${reply}`),
  ];
}
