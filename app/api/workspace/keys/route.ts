import { pageOf, pageQuery } from "@/lib/base/wire/page";
import { createKey, keySchema, listKeys } from "@/lib/features/keys/keys";
import { keyViewSchema, keyWithSecretSchema } from "@/lib/features/keys/view";
import { withMember } from "@/lib/http/with-member";

export const GET = withMember(
  { summary: "List keys", may: "keys:read", query: pageQuery, reply: pageOf(keyViewSchema) },
  ({ member, query }) => listKeys(member.workspaceId, query),
);

export const POST = withMember(
  { summary: "Create a key", may: "keys:write", body: keySchema, status: 201, reply: keyWithSecretSchema },
  ({ member, body }) => createKey(member, body),
);
