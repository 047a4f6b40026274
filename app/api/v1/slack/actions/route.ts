import { acknowledge } from "@/lib/integrations/slack/click";
import { withSlackClick } from "@/lib/integrations/slack/with-slack-click";

export const POST = withSlackClick(
  {
    summary: "Take a click on Approve or Reject in Slack",
    reply: { description: "The click was taken. The decision follows.", content: {} },
  },
  ({ click }) => acknowledge(click),
);
