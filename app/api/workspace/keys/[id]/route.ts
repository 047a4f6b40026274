import { deletedSchema } from "@/lib/base/wire/page";
import { keyChangeSchema, readKey, revokeKey, updateKey } from "@/lib/features/keys/keys";
import { keyViewSchema } from "@/lib/features/keys/view";
import { withMember } from "@/lib/http/with-member";

export const GET = withMember(
  { summary: "Read a key", may: "keys:read", reply: keyViewSchema },
  ({ member, id }) => readKey(member.workspaceId, id),
);

export const PUT = withMember(
  { summary: "Edit a key", may: "keys:write", body: keyChangeSchema, reply: keyViewSchema },
  ({ member, id, body }) => updateKey(member, id, body),
);

export const DELETE = withMember(
  { summary: "Revoke a key and end its open approvals", may: "keys:write", reply: deletedSchema },
  ({ member, id }) => revokeKey(member, id),
);
