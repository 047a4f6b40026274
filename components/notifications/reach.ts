import type { ChannelStatus } from "@/lib/features/outbox/status";

export interface Gap {
  title: string;
  advice: string;
}

/** The holds that no channel would announce, even if all of them work. */
export function findGap(channels: ChannelStatus[]): Gap | null {
  const announcing = channels.filter(({ announces_holds }) => announces_holds);
  if (announcing.some(({ only_reviewers }) => !only_reviewers)) return null;
  return announcing.length === 0
    ? {
        title: "Holds reach nobody.",
        advice: "They expire unless someone has the console open. Set up any one of these.",
      }
    : {
        title: "Only reviewers are told.",
        advice: "A hold that does not name them reaches nobody. Have a developer or an admin told too.",
      };
}
