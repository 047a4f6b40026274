import { withMember } from "@/lib/http/with-member";
import { createUpstream, listUpstreams, upstreamSchema } from "@/lib/integrations/upstreams";
import { pageQuery } from "@/lib/wire/page";

export const GET = withMember(
  { summary: "List the relay's upstreams", may: "integrations:read", query: pageQuery },
  ({ member, query }) => listUpstreams(member.workspaceId, query),
);

export const POST = withMember(
  { summary: "Add an upstream", may: "integrations:write", body: upstreamSchema, status: 201 },
  ({ member, body }) => createUpstream(member, body),
);
