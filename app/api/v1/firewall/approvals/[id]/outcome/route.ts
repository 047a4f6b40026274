import { outcomeSchema, recordOutcome } from "@/lib/features/approvals/outcome";
import { presentToMachine } from "@/lib/features/approvals/present";
import { agentApprovalViewSchema } from "@/lib/features/approvals/view";
import { withKey } from "@/lib/http/with-key";

export const POST = withKey(
  {
    summary: "Report how the approved call went",
    scope: "gateway",
    body: outcomeSchema,
    reply: agentApprovalViewSchema,
  },
  async ({ agent: { key }, id, body }) => presentToMachine(await recordOutcome(key, id, body), key),
);
