import { settingsSchema, updateSettings } from "@/lib/features/settings/update";
import { readSettings, settingsViewSchema } from "@/lib/features/settings/view";
import { withMember } from "@/lib/http/with-member";

export const GET = withMember(
  { summary: "Read the settings", may: "settings:read", reply: settingsViewSchema },
  ({ member }) => readSettings(member.workspaceId),
);

export const PUT = withMember(
  {
    summary: "Change the settings named",
    may: "settings:write",
    body: settingsSchema,
    reply: settingsViewSchema,
  },
  ({ member, body }) => updateSettings(member, body),
);
