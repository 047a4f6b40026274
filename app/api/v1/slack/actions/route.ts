import { acknowledge } from "@/lib/protocols/slack/click";
import { withSlackClick } from "@/lib/protocols/slack/with-slack-click";

export const POST = withSlackClick({ summary: "Take a click on Approve or Reject in Slack" }, ({ click }) =>
  acknowledge(click),
);
