import { keyChangeSchema, readKey, revokeKey, updateKey } from "@/lib/features/keys/keys";
import { withMember } from "@/lib/http/with-member";

export const GET = withMember({ summary: "Read a key", may: "keys:read" }, ({ member, id }) =>
  readKey(member.workspaceId, id),
);

export const PUT = withMember(
  { summary: "Edit a key", may: "keys:write", body: keyChangeSchema },
  ({ member, id, body }) => updateKey(member, id, body),
);

export const DELETE = withMember(
  { summary: "Revoke a key and end its open approvals", may: "keys:write" },
  ({ member, id }) => revokeKey(member, id),
);
