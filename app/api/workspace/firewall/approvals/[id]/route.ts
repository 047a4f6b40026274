import { decideAsMember, decisionSchema } from "@/lib/features/approvals/decide";
import { decideWithEdits } from "@/lib/features/approvals/decide-with-edits";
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
  async ({ member, id, body, mustBeQuick }) => {
    const { approval, alreadyResolved, editsApplied } = await (body.edits
      ? decideWithEdits(member, id, { ...body, edits: body.edits }, mustBeQuick)
      : decideAsMember(member, id, body));
    const view = await presentToMember(member, approval);
    return { ...view, already_resolved: alreadyResolved, edits_applied: editsApplied };
  },
);
