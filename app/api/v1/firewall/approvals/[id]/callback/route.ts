import { callbackSchema, decideByCallback } from "@/lib/features/approvals/decide";
import { presentToMachine } from "@/lib/features/approvals/present";
import { decidedByCallbackSchema } from "@/lib/features/approvals/view";
import { withSignature } from "@/lib/http/with-signature";

export const POST = withSignature(
  { summary: "Approve or reject from another system", body: callbackSchema, reply: decidedByCallbackSchema },
  async ({ workspaceId, id, body }) => {
    const { approval, alreadyResolved } = await decideByCallback(workspaceId, id, body);
    return { ...(await presentToMachine(approval)), already_resolved: alreadyResolved };
  },
);
