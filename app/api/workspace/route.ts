import { renameSchema } from "@/lib/access/account";
import { readWorkspace, renameWorkspace } from "@/lib/access/workspaces";
import { withMember } from "@/lib/http/with-member";
import { expectedField } from "@/lib/wire/expected";

export const GET = withMember({ summary: "Read the workspace", may: "workspace:read" }, ({ member }) =>
  readWorkspace(member),
);

export const PUT = withMember(
  { summary: "Rename the workspace", may: "workspace:write", body: renameSchema.extend(expectedField) },
  ({ member, body }) => renameWorkspace(member, body.name, body.expected),
);
