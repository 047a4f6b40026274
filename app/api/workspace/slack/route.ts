import { withMember } from "@/lib/http/with-member";
import { disconnectSlack, slackSchema, updateSlack } from "@/lib/integrations/slack/settings";
import { readSlack } from "@/lib/integrations/slack/view";

export const GET = withMember(
  { summary: "Read the Slack settings", may: "integrations:read" },
  ({ member }) => readSlack(member.workspaceId),
);

export const PUT = withMember(
  { summary: "Connect Slack, or change the settings named", may: "integrations:write", body: slackSchema },
  ({ member, body }) => updateSlack(member, body),
);

export const DELETE = withMember({ summary: "Disconnect Slack", may: "integrations:write" }, ({ member }) =>
  disconnectSlack(member),
);
