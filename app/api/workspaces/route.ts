import { renameSchema } from "@/lib/features/access/account";
import { createWorkspace } from "@/lib/features/workspaces/workspaces";
import { withSession } from "@/lib/http/with-session";

export const POST = withSession(
  { summary: "Create a workspace", body: renameSchema, status: 201 },
  ({ user, body }) => createWorkspace(user, body.name),
);
