import { rotateKey, rotationSchema } from "@/lib/features/keys/keys";
import { keyWithSecretSchema } from "@/lib/features/keys/view";
import { withMember } from "@/lib/http/with-member";

export const POST = withMember(
  { summary: "Give a key a new secret", may: "keys:write", body: rotationSchema, reply: keyWithSecretSchema },
  ({ member, id, body }) => rotateKey(member, id, body),
);
