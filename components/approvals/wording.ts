import { Check, Clock, Pause, X, type LucideIcon } from "lucide-react";
import type { Tone } from "@/components/ui/badge";
import type { ApprovalView } from "@/lib/approvals/view";

export const STATES: Record<ApprovalView["state"], { label: string; tone: Tone; icon: LucideIcon }> = {
  pending: { label: "Pending", tone: "warn", icon: Pause },
  approved: { label: "Approved", tone: "good", icon: Check },
  rejected: { label: "Rejected", tone: "bad", icon: X },
  expired: { label: "Expired", tone: "neutral", icon: Clock },
};

export const ENDINGS: Record<string, string> = {
  timeout: "nobody decided in time",
  withdrawn: "it was withdrawn",
  key_revoked: "its key was revoked",
  restored: "the server was restored from a backup",
};

const ROUTES: Record<string, string> = { token: " with a token", slack: " in Slack" };

/** Anyone who has the callback's secret can give any name, so that name is only quoted. */
export function describeDecider(by: ApprovalView["decided_by"], via: string | null): string {
  if (via === "callback") return by?.name ? `the callback, which names “${by.name}”` : "the callback";
  return `${by?.name ?? "a member"}${ROUTES[via ?? ""] ?? ""}`;
}

/** "Rejected by …", or "Already rejected by …" for the loser of a race. */
export function describeEnd(approval: ApprovalView, late = false): string {
  const state = late ? `Already ${approval.state}` : STATES[approval.state].label;
  if (approval.state === "expired") return `${state}: ${ENDINGS[approval.ended_reason ?? "timeout"]}`;
  return `${state} by ${describeDecider(approval.decided_by, approval.decided_via)}`;
}
