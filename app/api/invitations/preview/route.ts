import {
  invitationPreviewSchema,
  previewInvitation,
  previewSchema,
} from "@/lib/features/access/accept-invitation";
import { withoutCredential } from "@/lib/http/route";

export const POST = withoutCredential(
  { summary: "Read an invitation", body: previewSchema, reply: invitationPreviewSchema },
  ({ body }) => previewInvitation(body.token),
);
