import { withoutInvisible } from "@/lib/base/masking/invisible";
import { maskText } from "@/lib/base/masking/mask";
import { approvalUrl } from "@/lib/base/runtime/approval-url";
import { config } from "@/lib/base/runtime/config";
import type { ApprovalRow } from "@/lib/features/approvals/record";
import { ESCALATED_EVENT, REMINDER_EVENT } from "@/lib/features/outbox/webhook-events";

/** How many holds a digest names, and how many it counts. */
const LISTED = 10;
export const COUNTED = 100;
const NAME_CHARACTERS = 80;

/** It has no argument, and no text that could quote one, such as a justification or why the call was held. */
export interface DigestHold {
  id: string;
  url: string;
  tool: string;
  rule: string | null;
  key: string;
  expiresAt: Date;
  /** "Reminder" or "Escalated to finance". Null for a new hold. */
  note: string | null;
}

/** One message to one member. Each text is one line without invisible characters, and is not escaped. */
export interface Digest {
  /** The same on every try that tells of the same holds. */
  id: string;
  workspace: { id: number; name: string };
  title: string;
  /** The hold's page, or the queue if there are several. */
  url: string;
  /** The oldest few. A test has none. */
  holds: DigestHold[];
  /** How many there are in all. Counting stops just above `COUNTED`. */
  total: number;
}

/** A pending hold, with the latest reason to tell of it. */
export interface News {
  hold: ApprovalRow;
  event: string;
  groupName: string | null;
}

export function oneLine(text: string): string {
  const characters = [...maskText(withoutInvisible(text.replace(/[^\S\ufeff]+/g, " "))).trim()];
  const isLong = characters.length > NAME_CHARACTERS;
  return isLong ? `${characters.slice(0, NAME_CHARACTERS - 1).join("")}…` : characters.join("");
}

function noteOf({ event, groupName }: News): string | null {
  if (event === ESCALATED_EVENT) return `Escalated to ${oneLine(groupName ?? "")}`;
  return event === REMINDER_EVENT ? "Reminder" : null;
}

function digestHold(news: News): DigestHold {
  const { id, toolName, ruleLabel, keyName, expiresAt } = news.hold;
  const names = { tool: oneLine(toolName), rule: ruleLabel && oneLine(ruleLabel), key: oneLine(keyName) };
  return { id, url: approvalUrl(id), ...names, expiresAt, note: noteOf(news) };
}

function titleOf([first]: DigestHold[], total: number): string {
  if (!first) return "A test from Holdpoint";
  if (total === 1) return `${first.note ?? "Approval needed"}: ${first.tool}`;
  return `${total > COUNTED ? `More than ${COUNTED}` : total} calls need approval`;
}

export function digestOf(id: string, workspace: Digest["workspace"], news: News[]): Digest {
  const holds = news.slice(0, LISTED).map(digestHold);
  const only = news.length === 1 ? holds[0] : undefined;
  return {
    id,
    workspace: { id: workspace.id, name: oneLine(workspace.name) },
    title: titleOf(holds, news.length),
    url: only?.url ?? `${config().url}/?workspace=${workspace.id}`,
    holds,
    total: news.length,
  };
}
