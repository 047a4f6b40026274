import type { AgentApprovalView } from "./view";

export const ENDINGS: Record<string, string> = {
  timeout: "nobody decided in time",
  withdrawn: "it was withdrawn",
  key_revoked: "its key was revoked",
  restored: "the server was restored from a backup",
};

const ROUTES: Record<string, string> = { token: " with a token", slack: " in Slack" };

/** Anyone who has the callback's secret can give any name, so that name is only quoted. */
export function describeDecider(by: AgentApprovalView["decided_by"], via: string | null): string {
  if (via === "callback") return by?.name ? `the callback, which names “${by.name}”` : "the callback";
  return `${by?.name ?? "a member"}${ROUTES[via ?? ""] ?? ""}`;
}

/** "Rejected by …", or "Already rejected by …" for the loser of a race. */
export function describeEnd(approval: AgentApprovalView, late = false): string {
  const state = late
    ? `Already ${approval.state}`
    : approval.state.replace(/^./, (first) => first.toUpperCase());
  if (approval.state === "expired") return `${state}: ${ENDINGS[approval.ended_reason ?? "timeout"]}`;
  return `${state} by ${describeDecider(approval.decided_by, approval.decided_via)}`;
}
