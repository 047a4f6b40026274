import { readLynxApproval } from "@/lib/protocols/lynx/approvals";
import { withLynxKey } from "@/lib/protocols/lynx/with-lynx-key";

export const GET = withLynxKey(
  { summary: "Poll a Lynx approval", scope: "policies:read" },
  ({ agent, clientId, id }) => readLynxApproval({ agent, clientId }, id),
);
