import { decideAsMember, decisionSchema } from "@/lib/features/approvals/decide";
import { presentToMember } from "@/lib/features/approvals/present";
import { readAsMember } from "@/lib/features/approvals/read";
import { approvalViewSchema, briefQuery, decidedSchema } from "@/lib/features/approvals/view";
import { withMember } from "@/lib/http/with-member";

export const GET = withMember(
  { summary: "Read an approval", may: "approvals:read", query: briefQuery, reply: approvalViewSchema },
  async ({ member, id, query }) => presentToMember(member, await readAsMember(member, id), query),
);

export const PATCH = withMember(
  {
    summary: "Approve or reject",
    may: "approvals:decide",
    thread: "main",
    body: decisionSchema,
    reply: decidedSchema,
  },
  async ({ member, id, body }) => {
    const { approval, alreadyResolved } = await decideAsMember(member, id, body);
    return { ...(await presentToMember(member, approval)), already_resolved: alreadyResolved };
  },
);
