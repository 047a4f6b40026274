import { lynxViewSchema, readLynxApproval } from "@/lib/integrations/lynx/approvals";
import { withLynxKey } from "@/lib/integrations/lynx/with-lynx-key";

export const GET = withLynxKey(
  { summary: "Poll a Lynx approval", scope: "policies:read", reply: lynxViewSchema },
  ({ agent, clientId, id }) => readLynxApproval({ agent, clientId }, id),
);
