import { expectedField } from "@/lib/base/wire/expected";
import { renameSchema } from "@/lib/features/access/account";
import { readWorkspace, renameWorkspace, workspaceViewSchema } from "@/lib/features/workspaces/workspaces";
import { withMember } from "@/lib/http/with-member";

export const GET = withMember(
  { summary: "Read the workspace", may: "workspace:read", reply: workspaceViewSchema },
  ({ member }) => readWorkspace(member),
);

export const PUT = withMember(
  {
    summary: "Rename the workspace",
    may: "workspace:write",
    body: renameSchema.extend(expectedField),
    reply: workspaceViewSchema,
  },
  ({ member, body }) => renameWorkspace(member, body.name, body.expected),
);
