import { trialViewSchema } from "@/lib/features/policies/trial-schema";
import { trialSchema, tryCall } from "@/lib/gate/try-call";
import { withMember } from "@/lib/http/with-member";

export const POST = withMember(
  {
    summary: "Try a call against a policy, storing nothing",
    may: "policies:read",
    thread: "heavy",
    body: trialSchema,
    reply: trialViewSchema,
  },
  ({ member, body }) => tryCall(member.workspaceId, body),
);
