export const PENDING_EVENT = "firewall.approval.pending";

export const WEBHOOK_EVENTS = [
  PENDING_EVENT,
  "firewall.approval.approved",
  "firewall.approval.rejected",
  "firewall.approval.expired",
] as const;

export type WebhookEvent = (typeof WEBHOOK_EVENTS)[number];
