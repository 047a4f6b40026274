import { z } from "zod";
import { isoOrNull } from "@/lib/base/wire/time";
import { db } from "@/lib/db/client";
import { isSetUp, type Channel } from "./channel";
import { DESTINATIONS } from "./kinds";

const channelStatusSchema = z
  .object({
    kind: z.enum(DESTINATIONS),
    set_up: z.boolean(),
    announces_holds: z.boolean().describe("False if nobody has chosen to hear of new holds by it."),
    only_reviewers: z.boolean().describe("True if all who have chosen so have the role `reviewer`."),
    last_error: z.string().nullable().describe("Null again once a message gets through."),
    last_error_at: z.iso.datetime().nullable(),
  })
  .meta({ id: "ChannelStatus" });
export type ChannelStatus = z.infer<typeof channelStatusSchema>;

export const channelListSchema = z.object({ data: z.array(channelStatusSchema) }).meta({ id: "ChannelList" });
export type ChannelList = z.infer<typeof channelListSchema>;

export async function listChannels(id: number, channels: Channel[]): Promise<ChannelList> {
  const workspace = await db().workspace.findUniqueOrThrow({ where: { id }, include: { channels: true } });
  const statusOf = async ({ kind, reach }: Channel): Promise<ChannelStatus> => {
    const setUp = isSetUp(workspace, kind);
    const row = setUp ? workspace.channels.find((each) => each.kind === kind) : undefined;
    const reached = await reach(workspace);
    return {
      kind,
      set_up: setUp,
      announces_holds: reached !== "nobody",
      only_reviewers: reached === "reviewers",
      last_error: row?.error ?? null,
      last_error_at: isoOrNull(row?.errorAt ?? null),
    };
  };
  return { data: await Promise.all(channels.map(statusOf)) };
}
