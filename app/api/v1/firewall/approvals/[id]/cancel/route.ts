import { presentToMachine } from "@/lib/approvals/present";
import { cancelApproval } from "@/lib/approvals/cancel";
import { withKey } from "@/lib/http/with-key";

export const POST = withKey(
  { summary: "Withdraw a held call", scope: "gateway" },
  async ({ agent: { key }, id }) => presentToMachine(await cancelApproval(key, id), key),
);
