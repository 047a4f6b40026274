import { listPresets, presetsQuery } from "@/lib/features/policies/add-preset";
import { withMember } from "@/lib/http/with-member";

export const GET = withMember(
  { summary: "List the presets", may: "policies:read", query: presetsQuery },
  ({ query }) => listPresets(query.amount),
);
