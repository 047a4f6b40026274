import { sendTestToSelf, testSchema } from "@/lib/features/notifications/send-test";
import { deliveryViewSchema } from "@/lib/features/outbox/view";
import { withMember } from "@/lib/http/with-member";

export const POST = withMember(
  {
    summary: "Send yourself a test, and wait for its result",
    may: "notifications:write",
    body: testSchema,
    status: 201,
    reply: deliveryViewSchema,
  },
  ({ member, body }) => sendTestToSelf(member, body),
);
