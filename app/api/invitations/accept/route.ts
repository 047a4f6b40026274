import { acceptanceSchema, acceptedSchema, acceptInvitation } from "@/lib/features/access/accept-invitation";
import { clientAddressOf } from "@/lib/http/headers";
import { withoutCredential } from "@/lib/http/route";

export const POST = withoutCredential(
  { summary: "Accept an invitation", body: acceptanceSchema, reply: acceptedSchema },
  ({ request, body }) => acceptInvitation(body, clientAddressOf(request)),
);
