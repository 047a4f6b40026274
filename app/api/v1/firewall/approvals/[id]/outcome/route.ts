import { outcomeSchema, recordOutcome } from "@/lib/features/approvals/outcome";
import { presentToMachine } from "@/lib/features/approvals/present";
import { withKey } from "@/lib/http/with-key";

export const POST = withKey(
  { summary: "Report how the approved call went", scope: "gateway", body: outcomeSchema },
  async ({ agent: { key }, id, body }) => presentToMachine(await recordOutcome(key, id, body), key),
);
