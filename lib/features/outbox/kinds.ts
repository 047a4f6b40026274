export const DESTINATIONS = ["webhook", "slack", "email", "push"] as const;
/** A kind of channel. */
export type Destination = (typeof DESTINATIONS)[number];

interface Kind {
  label: string;
  /**
   * `event`: each event is a message, whose body is fixed when it is queued.
   * `state`: a hold has one message, which is made from the approval when it is sent and kept up to date.
   * `digest`: each member gets messages of their own: see lib/features/notifications.
   */
  sends: "event" | "state" | "digest";
  /** Who may list and resend its messages. */
  keptBy: "developer" | "admin";
  /** The error for a message that cannot be queued. */
  notSetUp: { code: string; message: string };
}

export const KINDS: Record<Destination, Kind> = {
  webhook: {
    label: "Webhook",
    sends: "event",
    keptBy: "developer",
    notSetUp: {
      code: "webhook_not_set",
      message: "Set approval_webhook_url and approval_webhook_secret first.",
    },
  },
  slack: {
    label: "Slack",
    sends: "state",
    keptBy: "admin",
    notSetUp: { code: "slack_not_connected", message: "Connect Slack first." },
  },
  email: {
    label: "Email",
    sends: "digest",
    keptBy: "admin",
    notSetUp: {
      code: "email_not_set",
      message: "Start the server with HOLDPOINT_SMTP_URL and HOLDPOINT_MAIL_FROM first.",
    },
  },
  push: {
    label: "Push",
    sends: "digest",
    keptBy: "admin",
    notSetUp: { code: "push_not_set", message: "Turn on push on a device first." },
  },
};

export function kindsThatSend(sends: Kind["sends"]): Destination[] {
  return DESTINATIONS.filter((kind) => KINDS[kind].sends === sends);
}

/** The kinds that speak to one member. */
export const PERSONAL_KINDS = kindsThatSend("digest");
