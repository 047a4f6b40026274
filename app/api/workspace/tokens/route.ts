import { pageOf, pageQuery } from "@/lib/base/wire/page";
import {
  createToken,
  listTokens,
  newTokenSchema,
  tokenSchema,
  tokenViewSchema,
} from "@/lib/features/access/tokens";
import { withMember } from "@/lib/http/with-member";

export const GET = withMember(
  { summary: "List tokens", may: "tokens:read", query: pageQuery, reply: pageOf(tokenViewSchema) },
  ({ member, query }) => listTokens(member, query),
);

export const POST = withMember(
  { summary: "Create a token", may: "tokens:create", body: tokenSchema, status: 201, reply: newTokenSchema },
  ({ member, body }) => createToken(member, body, member.actor),
);
