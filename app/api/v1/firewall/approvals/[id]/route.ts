import { z } from "zod";
import { presentToMachine } from "@/lib/features/approvals/present";
import { awaitApproval } from "@/lib/features/approvals/read";
import { agentApprovalViewSchema } from "@/lib/features/approvals/view";
import { withKey } from "@/lib/http/with-key";

const query = z.object({
  wait: z.coerce.number().min(0).max(60).default(0).describe("Seconds to wait for a decision."),
});

export const GET = withKey(
  { summary: "Poll an approval", scope: "gateway", query, reply: agentApprovalViewSchema },
  async ({ request, agent: { key }, id, query }) =>
    presentToMachine(await awaitApproval(key.workspaceId, id, query.wait, request), key),
);
