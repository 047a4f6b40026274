import { lynxRequestSchema, lynxViewSchema, requestLynxApproval } from "@/lib/integrations/lynx/approvals";
import { withLynxKey } from "@/lib/integrations/lynx/with-lynx-key";

export const POST = withLynxKey(
  {
    summary: "Ask for approval of a call, by its hash",
    scope: "events:write",
    body: lynxRequestSchema,
    status: 201,
    reply: lynxViewSchema,
  },
  ({ agent, clientId, body, requestId }) => requestLynxApproval({ agent, clientId }, body, requestId),
);
