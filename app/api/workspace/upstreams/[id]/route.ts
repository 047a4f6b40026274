import { deletedSchema } from "@/lib/base/wire/page";
import { withMember } from "@/lib/http/with-member";
import { upstreamViewSchema } from "@/lib/integrations/relay/upstream-view";
import {
  deleteUpstream,
  readUpstream,
  updateUpstream,
  upstreamChangeSchema,
} from "@/lib/integrations/relay/upstreams";

export const GET = withMember(
  { summary: "Read an upstream", may: "integrations:read", reply: upstreamViewSchema },
  ({ member, id }) => readUpstream(member.workspaceId, id),
);

export const PUT = withMember(
  {
    summary: "Edit an upstream",
    may: "integrations:write",
    body: upstreamChangeSchema,
    reply: upstreamViewSchema,
  },
  ({ member, id, body }) => updateUpstream(member, id, body),
);

export const DELETE = withMember(
  { summary: "Remove an upstream", may: "integrations:write", reply: deletedSchema },
  ({ member, id }) => deleteUpstream(member, id),
);
