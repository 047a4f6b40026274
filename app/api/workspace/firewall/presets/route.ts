import { withMember } from "@/lib/http/with-member";
import { listPresets, presetsQuery } from "@/lib/policies/add-preset";

export const GET = withMember(
  { summary: "List the presets", may: "policies:read", query: presetsQuery },
  ({ query }) => listPresets(query.amount),
);
