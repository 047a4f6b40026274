import {
  notificationsSchema,
  notificationsViewSchema,
  readNotifications,
  updateNotifications,
} from "@/lib/features/notifications/settings";
import { withMember } from "@/lib/http/with-member";

export const GET = withMember(
  {
    summary: "Read your channels and quiet hours",
    may: "notifications:read",
    reply: notificationsViewSchema,
  },
  ({ member }) => readNotifications(member),
);

export const PUT = withMember(
  {
    summary: "Change your channels or quiet hours",
    may: "notifications:write",
    body: notificationsSchema,
    reply: notificationsViewSchema,
  },
  ({ member, body }) => updateNotifications(member, body),
);
