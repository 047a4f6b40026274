import { z } from "zod";
import { ApiError } from "@/lib/base/wire/error";
import { db } from "@/lib/db/client";
import { toCaller, type Caller } from "@/lib/features/access/caller";
import type { SlackApp } from "./view";

export const slackUserSchema = z.object({
  team_id: z.string().optional(),
  enterprise_user: z.object({ teams: z.array(z.string()).optional() }).optional(),
  deleted: z.boolean().optional(),
  is_bot: z.boolean().optional(),
  is_email_confirmed: z.boolean().optional(),
  profile: z.object({ email: z.string().nullish() }).optional(),
});

function refusal(message: string): ApiError {
  return new ApiError(403, "not_a_member", message);
}

/** The member with this Slack user's confirmed email. */
export async function memberFor(app: SlackApp, user: z.output<typeof slackUserSchema>): Promise<Caller> {
  // In a shared channel, the other organisation's admins say what their people's emails are.
  const teams = [user.team_id, ...(user.enterprise_user?.teams ?? [])];
  if (!teams.includes(app.teamId) || user.deleted || user.is_bot)
    throw refusal("Only people in the Slack workspace that installed this app can decide here.");
  const email = user.profile?.email?.trim().toLowerCase();
  if (!email)
    throw refusal(
      "Slack gave no email for you. Ask an admin whether the app has the scope users:read.email.",
    );
  // Slack may leave the field out.
  if (user.is_email_confirmed === false)
    throw refusal("Confirm your email in Slack first, or decide in Holdpoint.");
  const member = await db().member.findFirst({
    where: { workspaceId: app.workspaceId, user: { email } },
    include: { user: true },
  });
  if (!member)
    throw refusal(
      `No member of this Holdpoint workspace has the email ${email}. Ask an admin to invite you.`,
    );
  return toCaller(member, member.user, "slack");
}
