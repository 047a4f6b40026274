import { deletedSchema } from "@/lib/base/wire/page";
import { deletePolicy, policyChangeSchema, readPolicy, updatePolicy } from "@/lib/features/policies/policies";
import { policyViewSchema } from "@/lib/features/policies/view";
import { withMember } from "@/lib/http/with-member";

export const GET = withMember(
  { summary: "Read a policy", may: "policies:read", reply: policyViewSchema },
  ({ member, id }) => readPolicy(member.workspaceId, id),
);

export const PUT = withMember(
  { summary: "Edit a policy", may: "policies:write", body: policyChangeSchema, reply: policyViewSchema },
  ({ member, id, body }) => updatePolicy(member, id, body),
);

export const DELETE = withMember(
  { summary: "Delete a policy and its rules", may: "policies:write", reply: deletedSchema },
  ({ member, id }) => deletePolicy(member, id),
);
