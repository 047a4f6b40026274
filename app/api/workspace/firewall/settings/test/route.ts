import { sendTestDelivery } from "@/lib/features/outbox/deliveries";
import { deliveryViewSchema } from "@/lib/features/outbox/view";
import { withMember } from "@/lib/http/with-member";

export const POST = withMember(
  { summary: "Send a test webhook", may: "settings:write", status: 201, reply: deliveryViewSchema },
  ({ member }) => sendTestDelivery(member.workspaceId, "webhook"),
);
