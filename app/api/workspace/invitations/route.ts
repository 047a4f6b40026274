import { pageOf, pageQuery } from "@/lib/base/wire/page";
import {
  invitationSchema,
  invitationViewSchema,
  invite,
  listInvitations,
  newInvitationSchema,
} from "@/lib/features/access/invitations";
import { withMember } from "@/lib/http/with-member";

export const GET = withMember(
  {
    summary: "List open invitations",
    may: "invitations:read",
    query: pageQuery,
    reply: pageOf(invitationViewSchema),
  },
  ({ member, query }) => listInvitations(member.workspaceId, query),
);

export const POST = withMember(
  {
    summary: "Make an invitation link",
    may: "invitations:create",
    body: invitationSchema,
    status: 201,
    reply: newInvitationSchema,
  },
  ({ member, body }) => invite(member, body),
);
