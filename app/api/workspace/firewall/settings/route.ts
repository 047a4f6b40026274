import { withMember } from "@/lib/http/with-member";
import { settingsSchema, updateSettings } from "@/lib/settings/update";
import { readSettings } from "@/lib/settings/view";

export const GET = withMember({ summary: "Read the settings", may: "settings:read" }, ({ member }) =>
  readSettings(member.workspaceId),
);

export const PUT = withMember(
  { summary: "Change the settings named", may: "settings:write", body: settingsSchema },
  ({ member, body }) => updateSettings(member, body),
);
