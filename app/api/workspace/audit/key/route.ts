import { signerOf } from "@/lib/features/audit/signer";
import { withMember } from "@/lib/http/with-member";

export const GET = withMember(
  { summary: "Get the public key that verifies audit exports", may: "audit:read" },
  ({ member }) => ({ algorithm: "Ed25519", public_key: signerOf(member.workspaceId).publicKey }),
);
