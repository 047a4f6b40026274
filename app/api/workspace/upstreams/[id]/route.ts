import { withMember } from "@/lib/http/with-member";
import {
  deleteUpstream,
  readUpstream,
  updateUpstream,
  upstreamChangeSchema,
} from "@/lib/integrations/relay/upstreams";

export const GET = withMember({ summary: "Read an upstream", may: "integrations:read" }, ({ member, id }) =>
  readUpstream(member.workspaceId, id),
);

export const PUT = withMember(
  { summary: "Edit an upstream", may: "integrations:write", body: upstreamChangeSchema },
  ({ member, id, body }) => updateUpstream(member, id, body),
);

export const DELETE = withMember(
  { summary: "Remove an upstream", may: "integrations:write" },
  ({ member, id }) => deleteUpstream(member, id),
);
