import { deletePolicy, policyChangeSchema, readPolicy, updatePolicy } from "@/lib/features/policies/policies";
import { withMember } from "@/lib/http/with-member";

export const GET = withMember({ summary: "Read a policy", may: "policies:read" }, ({ member, id }) =>
  readPolicy(member.workspaceId, id),
);

export const PUT = withMember(
  { summary: "Edit a policy", may: "policies:write", body: policyChangeSchema },
  ({ member, id, body }) => updatePolicy(member, id, body),
);

export const DELETE = withMember(
  { summary: "Delete a policy and its rules", may: "policies:write" },
  ({ member, id }) => deletePolicy(member, id),
);
