import { approvalUrl } from "@/lib/base/runtime/approval-url";
import { db } from "@/lib/db/client";
import { describeDemand } from "@/lib/engine/sentence";
import { describePerson } from "@/lib/features/access/person";
import { loadRoster } from "@/lib/features/access/roster";
import { lapsedVotes } from "@/lib/features/approvals/deciders";
import { demandsOf } from "@/lib/features/approvals/demands";
import { presentToTeam } from "@/lib/features/approvals/present";
import type { Approval } from "@/lib/features/approvals/record";
import { loadShownArgs } from "@/lib/features/approvals/shown-args";
import type { TeamApprovalView } from "@/lib/features/approvals/view";
import { decisionPhrase, describeRecalled, ENDINGS, inWords } from "@/lib/features/approvals/wording";
import { fieldBlocks, type ArgumentBlocks } from "./arguments";
import { context, line, plain, section, type SlackMessage } from "./text";

// Slack takes 3,000 characters in a text and 50 blocks, and refuses a message of about 13,000 characters.
const NAME_BYTES = 300;
const PROSE_BYTES = 1000;

const HASH_ONLY = "Only a hash of the arguments is kept.";

async function argumentBlocks(approval: Approval, showArgs: boolean): Promise<ArgumentBlocks> {
  const shown = (await loadShownArgs(approval.workspaceId, [approval])).get(approval.id);
  const { args = null, context: callContext = null, recalled = null } = shown ?? {};
  if (!showArgs) {
    const notes = [
      args ? "The arguments are shown in Holdpoint, not here." : HASH_ONLY,
      ...(callContext ? ["The agent gave a context, which is shown in Holdpoint, not here."] : []),
    ];
    return { blocks: [context(...notes)], warning: null };
  }
  const { blocks, warning } = fieldBlocks(args ?? [], callContext ?? []);
  const whyNone = args ? "The call has none of the arguments that this rule shows." : HASH_ONLY;
  return {
    blocks: [
      ...(recalled ? [section(line(describeRecalled(recalled).join(" · "), PROSE_BYTES / 2))] : []),
      ...(args?.length ? [] : [context(whyNone)]),
      ...blocks,
    ],
    warning,
  };
}

async function voteBlocks(approval: Approval, { votes }: TeamApprovalView): Promise<object[]> {
  const demands = demandsOf(approval);
  if (demands.length === 0) return [];
  const lapsed = lapsedVotes(approval, await loadRoster(db(), approval.workspaceId));
  const names = votes.map(
    (vote) => `${describePerson(vote.by)}${lapsed.includes(vote) ? " (no longer counts)" : ""}`,
  );
  const needs = line(`Needs ${demands.map(describeDemand).join(", and ")}.`, PROSE_BYTES / 2);
  const soFar =
    names.length > 0 ? `Votes so far: ${line(names.join(", "), PROSE_BYTES / 2)}` : "No votes yet.";
  return [section(`${needs}\n${soFar}`)];
}

function buttons(approvalId: string, warning: string | null): object {
  const acknowledge = warning && {
    confirm: {
      title: plain("Approve a call that is cut?"),
      text: plain(warning),
      confirm: plain("Approve anyway"),
      deny: plain("Cancel"),
    },
  };
  const button = (label: string, decision: string, style: string): object => ({
    type: "button",
    text: plain(label),
    action_id: decision,
    value: approvalId,
    style,
  });
  return {
    type: "actions",
    elements: [
      { ...button("Approve", "approved", "primary"), ...acknowledge },
      button("Reject", "rejected", "danger"),
    ],
  };
}

function ending(view: TeamApprovalView): object {
  const { state, votes, decision_reason: reason, ended_reason: ended } = view;
  const others = state === "approved" ? votes.slice(0, -1).map(({ by }) => describePerson(by)) : [];
  const lines = [
    inWords(decisionPhrase(view)),
    others.length > 0 && `Also approved by ${others.join(", ")}`,
    reason && `Reason: ${reason}`,
    state === "approved" && ended && `It can no longer be used: ${ENDINGS[ended]}`,
  ];
  return section(lines.flatMap((text) => (text ? line(text, PROSE_BYTES / 2) : [])).join("\n"));
}

function origin({ keyName, agentId, skillName, agentRunId, argsHash }: Approval): object {
  const parts = {
    key: keyName,
    agent: agentId,
    skill: skillName,
    run: agentRunId,
    args: argsHash.slice(0, 8),
  };
  return context(
    ...Object.entries(parts).flatMap(([label, text]) => (text ? `${label} ${line(text, NAME_BYTES)}` : [])),
  );
}

function link({ id, state, expiresAt }: Approval): object {
  const expiry = `<!date^${Math.floor(expiresAt.getTime() / 1000)}^{date_short} {time}|${expiresAt.toISOString()}>`;
  const text = `<${approvalUrl(id)}|Open in Holdpoint>${state === "pending" ? ` · expires ${expiry}` : ""}`;
  return { type: "context", elements: [{ type: "mrkdwn", text, verbatim: true }] };
}

/** A reminder or, with a group, an escalation. It has no buttons, so it needs no update when the hold ends. */
export function stillWaiting(approval: Approval, group: string | null): SlackMessage {
  const why = group === null ? "Reminder" : `Escalated to ${line(group, NAME_BYTES)}`;
  return {
    text: "A call is still waiting for approval",
    blocks: [section(`${why}: ${line(approval.toolName, NAME_BYTES)}`), link(approval)],
  };
}

/** The approval as it stands. Values leave the message when the hold ends, since Slack would keep them for good. */
export async function approvalMessage(approval: Approval, showArgs: boolean): Promise<SlackMessage> {
  const view = await presentToTeam(approval);
  const { id, state, toolName, heldBecause, justification, notes } = approval;
  const pending = state === "pending";
  const args = pending ? await argumentBlocks(approval, showArgs) : null;
  return {
    text: pending ? "A call is waiting for approval" : `A held call: ${state}`,
    blocks: [
      section(`Held call: ${line(toolName, NAME_BYTES)}\n${line(heldBecause, PROSE_BYTES)}`),
      ...(args?.warning ? [section(args.warning)] : []),
      ...(notes ? [section(`The rule's notes: ${line(notes, PROSE_BYTES)}`)] : []),
      ...(justification ? [section(`The agent says: ${line(justification, PROSE_BYTES)}`)] : []),
      origin(approval),
      ...(args
        ? [...args.blocks, ...(await voteBlocks(approval, view)), buttons(id, args.warning)]
        : [ending(view)]),
      link(approval),
    ],
  };
}
