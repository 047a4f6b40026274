import { setTimeout as sleep } from "node:timers/promises";
import { log } from "@/lib/base/runtime/log";
import { shared } from "@/lib/base/runtime/shared";
import { writeIn } from "@/lib/db/write";
import { requirePermission } from "@/lib/features/access/caller";
import { decideAsMember } from "@/lib/features/approvals/decide";
import { presentToTeam } from "@/lib/features/approvals/present";
import { endPhrase, inWords } from "@/lib/features/approvals/wording";
import { newRequestId, toApiError } from "@/lib/http/reply";
import { callSlack, SlackError } from "./api";
import { memberFor, slackUserSchema } from "./clicker";
import { noteSlackError } from "./settings";
import { notice } from "./text";
import type { Click } from "./with-slack-click";

/** After a longer pause, a decision would come when its reviewer no longer expects it. */
const LONGEST_PAUSE_SECONDS = 5;

const underWay = shared("slack clicks", () => new Set<Promise<void>>());

/** Sits out one short rate limit. A failure is also kept for the Settings page. */
async function patiently<T>({ app }: Click, call: () => Promise<T>): Promise<T> {
  try {
    return await call().catch(async (error: unknown) => {
      const seconds = error instanceof SlackError && error.details.retryAfterSeconds;
      if (!seconds || seconds > LONGEST_PAUSE_SECONDS) throw error;
      await sleep(seconds * 1000);
      return call();
    });
  } catch (error) {
    if (error instanceof SlackError)
      await writeIn(app.workspaceId, (tx) => noteSlackError(tx, error.message));
    throw error;
  }
}

/** Gives what the reviewer must be told, or null when the updated message says it all. */
async function decide(click: Click): Promise<string | null> {
  const { app, userId, approvalId, decision } = click;
  const { user } = await patiently(click, () =>
    callSlack(app.token, "users.info", { user: userId }, { user: slackUserSchema }),
  );
  const member = await memberFor(app, user);
  requirePermission(member, "approvals:decide");
  const { approval, alreadyResolved } = await decideAsMember(member, approvalId, { decision, reason: null });
  if (alreadyResolved) return `${inWords(endPhrase(await presentToTeam(approval), true))}.`;
  return approval.state === "pending" ? "Your vote is counted. The call needs more approvals." : null;
}

async function answer(click: Click): Promise<void> {
  const text = await decide(click).catch((error: unknown) =>
    error instanceof SlackError
      ? `Nothing was decided, because ${error.message}. Try again, or decide in Holdpoint.`
      : toApiError(error, newRequestId()).message,
  );
  if (text === null) return;
  const fields = { channel: click.channelId, user: click.userId, ...notice("About your click", text) };
  await patiently(click, () => callSlack(click.app.token, "chat.postEphemeral", fields, {}));
}

/** Slack allows 3 s for the acknowledgement, so the work follows it. */
export function acknowledge(click: Click): Response {
  const work = answer(click)
    .catch((error: unknown) =>
      log().warn({ err: error, workspace_id: click.app.workspaceId }, "a click in Slack went unanswered"),
    )
    .finally(() => underWay.delete(work));
  underWay.add(work);
  return new Response(null);
}

export async function finishClicks(): Promise<void> {
  await Promise.all(underWay);
}
