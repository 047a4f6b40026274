import type { Member } from "@/lib/db/client";
import type { QuietHours } from "./quiet-hours";

export function mutedKinds({ mutedChannels }: Pick<Member, "mutedChannels">): string[] {
  return mutedChannels.split(",").filter(Boolean);
}

export function quietHoursOf({ quietHoursJson }: Pick<Member, "quietHoursJson">): QuietHours | null {
  return quietHoursJson === null ? null : (JSON.parse(quietHoursJson) as QuietHours);
}
