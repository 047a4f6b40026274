import { addPreset, addPresetSchema } from "@/lib/features/policies/add-preset";
import { withMember } from "@/lib/http/with-member";

export const POST = withMember(
  { summary: "Add a preset's rules to a policy", may: "policies:write", body: addPresetSchema },
  ({ member, id, body }) => addPreset(member, id, body),
);
