import { sendTestDelivery } from "@/lib/features/outbox/deliveries";
import { deliveryViewSchema } from "@/lib/features/outbox/view";
import { withMember } from "@/lib/http/with-member";

export const POST = withMember(
  {
    summary: "Send a test message to Slack",
    may: "integrations:write",
    status: 201,
    reply: deliveryViewSchema,
  },
  ({ member }) => sendTestDelivery(member.workspaceId, "slack"),
);
