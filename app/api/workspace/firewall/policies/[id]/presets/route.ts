import { addPreset, addPresetSchema } from "@/lib/features/policies/add-preset";
import { appliedSchema } from "@/lib/features/policies/apply";
import { withMember } from "@/lib/http/with-member";

export const POST = withMember(
  {
    summary: "Add a preset's rules to a policy",
    may: "policies:write",
    body: addPresetSchema,
    reply: appliedSchema,
  },
  ({ member, id, body }) => addPreset(member, id, body),
);
