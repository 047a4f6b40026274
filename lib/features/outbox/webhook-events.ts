export const PENDING_EVENT = "firewall.approval.pending";
export const REMINDER_EVENT = "firewall.approval.reminder";
export const ESCALATED_EVENT = "firewall.approval.escalated";
/** A message to one member that tells of several holds. */
export const DIGEST_EVENT = "firewall.approval.digest";
export const INVITATION_EVENT = "workspace.invitation";

/** The events that ask for a decision, and so are pointless once the hold has ended. */
export const ASKING_EVENTS = [PENDING_EVENT, REMINDER_EVENT, ESCALATED_EVENT];

export const WEBHOOK_EVENTS = [
  PENDING_EVENT,
  "firewall.approval.approved",
  "firewall.approval.rejected",
  "firewall.approval.expired",
  REMINDER_EVENT,
  ESCALATED_EVENT,
] as const;

export type WebhookEvent = (typeof WEBHOOK_EVENTS)[number];
