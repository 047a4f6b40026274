import { pageOf, pageQuery } from "@/lib/base/wire/page";
import { withMember } from "@/lib/http/with-member";
import { upstreamViewSchema } from "@/lib/integrations/relay/upstream-view";
import { createUpstream, listUpstreams, upstreamSchema } from "@/lib/integrations/relay/upstreams";

export const GET = withMember(
  {
    summary: "List the relay's upstreams",
    may: "integrations:read",
    query: pageQuery,
    reply: pageOf(upstreamViewSchema),
  },
  ({ member, query }) => listUpstreams(member.workspaceId, query),
);

export const POST = withMember(
  {
    summary: "Add an upstream",
    may: "integrations:write",
    body: upstreamSchema,
    status: 201,
    reply: upstreamViewSchema,
  },
  ({ member, body }) => createUpstream(member, body),
);
