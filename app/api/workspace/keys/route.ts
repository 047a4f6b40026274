import { createKey, keySchema, listKeys } from "@/lib/access/keys";
import { withMember } from "@/lib/http/with-member";
import { pageQuery } from "@/lib/wire/page";

export const GET = withMember(
  { summary: "List keys", may: "keys:read", query: pageQuery },
  ({ member, query }) => listKeys(member.workspaceId, query),
);

export const POST = withMember(
  { summary: "Create a key", may: "keys:write", body: keySchema, status: 201 },
  ({ member, body }) => createKey(member, body),
);
