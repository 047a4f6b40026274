import { z } from "zod";

export const MAX_GROUPS = 200;
export const MAX_GROUP_MEMBERS = 500;

export const groupViewSchema = z
  .object({
    id: z.int(),
    name: z.string().describe("In lower case, as rules name it."),
    members: z.array(z.string()).describe("Their emails, in alphabetical order."),
    slack_channel: z.string().nullable().describe("Where Slack tells this group of its holds."),
  })
  .meta({ id: "Group" });
export type GroupView = z.infer<typeof groupViewSchema>;
