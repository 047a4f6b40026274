import { z } from "zod";

const CHANNEL_ID =
  /^(?:https:\/\/[\w.-]+\.slack\.com\/(?:archives|client\/\w+)\/)?([CG][A-Z\d]{8,})(?:[/?].*)?$/;

export const slackChannelField = z
  .string()
  .trim()
  .max(255)
  .transform((text) => CHANNEL_ID.exec(text)?.[1] ?? `#${text.replace(/^#/, "").toLowerCase()}`)
  .refine(
    (channel) => /^#?[\p{L}\p{M}\p{N}_-]{1,80}$/u.test(channel),
    "must be a channel's name, its ID or a link to it",
  );
