import { sendTestCall, testCallSchema } from "@/lib/gate/test-call";
import { verdictViewSchema } from "@/lib/gate/view";
import { withMember } from "@/lib/http/with-member";

export const POST = withMember(
  {
    summary: "Send a sample call through the gate, or retry it",
    may: "approvals:test",
    body: testCallSchema,
    reply: verdictViewSchema,
  },
  ({ requestId, member, body }) => sendTestCall(member.workspaceId, body.approval_id, requestId),
);
