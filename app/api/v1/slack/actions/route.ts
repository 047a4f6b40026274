import { answerClick } from "@/lib/integrations/slack/click";
import { withSlackClick } from "@/lib/integrations/slack/with-slack-click";

export const POST = withSlackClick(
  {
    summary: "Take a click on Approve or Reject in Slack",
    reply: { description: "The decision is stored, or the reviewer has been told why not.", content: {} },
  },
  ({ click }) => answerClick(click),
);
