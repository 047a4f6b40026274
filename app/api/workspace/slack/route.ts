import { withMember } from "@/lib/http/with-member";
import { disconnectSlack, slackSchema, updateSlack } from "@/lib/integrations/slack/settings";
import { readSlack, slackViewSchema } from "@/lib/integrations/slack/view";

export const GET = withMember(
  { summary: "Read the Slack settings", may: "integrations:read", reply: slackViewSchema },
  ({ member }) => readSlack(member.workspaceId),
);

export const PUT = withMember(
  {
    summary: "Connect Slack, or change the settings named",
    may: "integrations:write",
    body: slackSchema,
    reply: slackViewSchema,
  },
  ({ member, body }) => updateSlack(member, body),
);

export const DELETE = withMember(
  { summary: "Disconnect Slack", may: "integrations:write", reply: slackViewSchema },
  ({ member }) => disconnectSlack(member),
);
