import { asChannel } from "@/lib/features/notifications/deliver";
import type { PersonalChannel } from "@/lib/features/notifications/personal-channel";
import type { Channel } from "@/lib/features/outbox/channel";
import { emailChannel } from "./email/channel";
import { pushChannel } from "./push/channel";
import { slackChannel } from "./slack/deliver";
import { webhookChannel } from "./webhook/deliver";

export const PERSONAL_CHANNELS: PersonalChannel[] = [emailChannel, pushChannel];

/** Every kind of channel. lib/features/outbox/kinds.ts has what the rest of the code knows of each. */
export const CHANNELS: Channel[] = [webhookChannel, slackChannel, ...PERSONAL_CHANNELS.map(asChannel)];
