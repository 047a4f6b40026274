import { invitationSchema, invite, listInvitations } from "@/lib/access/invitations";
import { withMember } from "@/lib/http/with-member";
import { pageQuery } from "@/lib/wire/page";

export const GET = withMember(
  { summary: "List open invitations", may: "invitations:read", query: pageQuery },
  ({ member, query }) => listInvitations(member.workspaceId, query),
);

export const POST = withMember(
  { summary: "Make an invitation link", may: "invitations:create", body: invitationSchema, status: 201 },
  ({ member, body }) => invite(member, body),
);
