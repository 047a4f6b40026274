import { pageQuery } from "@/lib/base/wire/page";
import { createToken, listTokens, tokenSchema } from "@/lib/features/access/tokens";
import { withMember } from "@/lib/http/with-member";

export const GET = withMember(
  { summary: "List tokens", may: "tokens:read", query: pageQuery },
  ({ member, query }) => listTokens(member, query),
);

export const POST = withMember(
  { summary: "Create a token", may: "tokens:create", body: tokenSchema, status: 201 },
  ({ member, body }) => createToken(member, body, member.actor),
);
