import { renameSchema } from "@/lib/features/access/account";
import { createWorkspace, newWorkspaceSchema } from "@/lib/features/workspaces/workspaces";
import { withSession } from "@/lib/http/with-session";

export const POST = withSession(
  { summary: "Create a workspace", body: renameSchema, status: 201, reply: newWorkspaceSchema },
  ({ user, body }) => createWorkspace(user, body.name),
);
