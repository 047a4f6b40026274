import { auditKeyView, auditKeyViewSchema } from "@/lib/features/audit/signer";
import { withMember } from "@/lib/http/with-member";

export const GET = withMember(
  { summary: "Get the public key that verifies audit exports", may: "audit:read", reply: auditKeyViewSchema },
  ({ member }) => auditKeyView(member.workspaceId),
);
