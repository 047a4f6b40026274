import { renameSchema } from "@/lib/access/account";
import { createWorkspace } from "@/lib/access/workspaces";
import { withSession } from "@/lib/http/with-session";

export const POST = withSession(
  { summary: "Create a workspace", body: renameSchema, status: 201 },
  ({ user, body }) => createWorkspace(user, body.name),
);
