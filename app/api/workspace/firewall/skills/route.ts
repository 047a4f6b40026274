import { pageOf, pageQuery } from "@/lib/base/wire/page";
import { listSkills, setSkill, skillSchema } from "@/lib/features/policies/skills";
import { skillViewSchema } from "@/lib/features/policies/view";
import { withMember } from "@/lib/http/with-member";

export const GET = withMember(
  { summary: "List skills", may: "policies:read", query: pageQuery, reply: pageOf(skillViewSchema) },
  ({ member, query }) => listSkills(member.workspaceId, query),
);

export const POST = withMember(
  {
    summary: "Set a skill's mode",
    may: "policies:write",
    body: skillSchema,
    status: 201,
    reply: skillViewSchema,
  },
  ({ member, body }) => setSkill(member, body),
);
