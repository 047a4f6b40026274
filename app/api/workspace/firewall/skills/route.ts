import { pageQuery } from "@/lib/base/wire/page";
import { listSkills, setSkill, skillSchema } from "@/lib/features/policies/skills";
import { withMember } from "@/lib/http/with-member";

export const GET = withMember(
  { summary: "List skills", may: "policies:read", query: pageQuery },
  ({ member, query }) => listSkills(member.workspaceId, query),
);

export const POST = withMember(
  { summary: "Set a skill's mode", may: "policies:write", body: skillSchema, status: 201 },
  ({ member, body }) => setSkill(member, body),
);
