import { setTimeout as sleep } from "node:timers/promises";
import { log } from "@/lib/base/runtime/log";
import { ApiError } from "@/lib/base/wire/error";
import { writeIn } from "@/lib/db/write";
import { requirePermission } from "@/lib/features/access/caller";
import { decideAsMember } from "@/lib/features/approvals/decide";
import { presentToTeam } from "@/lib/features/approvals/present";
import { endPhrase, inWords } from "@/lib/features/approvals/wording";
import { noteChannelError } from "@/lib/features/outbox/channel";
import { newRequestId, toApiError } from "@/lib/http/reply";
import { callSlack, SlackError } from "./api";
import { memberFor, slackUserSchema } from "./clicker";
import { notice } from "./text";
import type { Click } from "./with-slack-click";

/** After a longer pause, a decision would come when its reviewer no longer expects it. */
const LONGEST_PAUSE_SECONDS = 5;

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
      await writeIn(app.workspaceId, (tx) => noteChannelError(tx, "slack", error.message));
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

/** Gives whether the reviewer was told. */
async function tell(click: Click, text: string): Promise<boolean> {
  const fields = { channel: click.channelId, user: click.userId, ...notice("About your click", text) };
  try {
    await patiently(click, () => callSlack(click.app.token, "chat.postEphemeral", fields, {}));
    return true;
  } catch (error) {
    log().warn({ err: error, workspace_id: click.app.workspaceId }, "a click in Slack went unanswered");
    return false;
  }
}

function whyUndecided(error: unknown): string {
  return error instanceof SlackError
    ? `Nothing was decided, because ${error.message}. Try again, or decide in Holdpoint.`
    : toApiError(error, newRequestId()).message;
}

/**
 * Acknowledges a click only once its decision is stored, or its reviewer knows why there is none, so a crash cannot
 * lose it unnoticed. Slack itself shows the reviewer an error if no acknowledgement comes within 3 s.
 */
export async function answerClick(click: Click): Promise<Response> {
  try {
    const text = await decide(click);
    if (text !== null) void tell(click, text);
  } catch (error) {
    if (!(await tell(click, whyUndecided(error))))
      throw new ApiError(
        502,
        "slack_unavailable",
        "Nothing was decided, and the reviewer could not be told.",
      );
  }
  return new Response(null);
}
