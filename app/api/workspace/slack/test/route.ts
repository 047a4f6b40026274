import { sendTestDelivery } from "@/lib/features/outbox/deliveries";
import { withMember } from "@/lib/http/with-member";

export const POST = withMember(
  { summary: "Send a test message to Slack", may: "integrations:write", status: 201 },
  ({ member }) => sendTestDelivery(member.workspaceId, "slack"),
);
