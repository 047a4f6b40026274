import { withMember } from "@/lib/http/with-member";
import { sendTestDelivery } from "@/lib/outbox/deliveries";

export const POST = withMember(
  { summary: "Send a test webhook", may: "settings:write", status: 201 },
  ({ member }) => sendTestDelivery(member.workspaceId, "webhook"),
);
