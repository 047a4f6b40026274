import { completedSetupSchema, completeSetup, setupSchema } from "@/lib/features/workspaces/first-setup";
import { withoutCredential } from "@/lib/http/route";

export const POST = withoutCredential(
  {
    summary: "Create the first admin and workspace",
    body: setupSchema,
    status: 201,
    reply: completedSetupSchema,
  },
  ({ body }) => completeSetup(body),
);
