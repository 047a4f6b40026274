import { cancelApproval } from "@/lib/features/approvals/cancel";
import { presentToMachine } from "@/lib/features/approvals/present";
import { agentApprovalViewSchema } from "@/lib/features/approvals/view";
import { withKey } from "@/lib/http/with-key";

export const POST = withKey(
  { summary: "Withdraw a held call", scope: "gateway", reply: agentApprovalViewSchema },
  async ({ agent: { key }, id }) => presentToMachine(await cancelApproval(key, id), key),
);
