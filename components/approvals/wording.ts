import { Check, Clock, Pause, X, type LucideIcon } from "lucide-react";
import type { Tone } from "@/components/ui/badge";
import type { ApprovalView } from "@/lib/features/approvals/view";

export const STATES: Record<ApprovalView["state"], { label: string; tone: Tone; icon: LucideIcon }> = {
  pending: { label: "Pending", tone: "warn", icon: Pause },
  approved: { label: "Approved", tone: "good", icon: Check },
  rejected: { label: "Rejected", tone: "bad", icon: X },
  expired: { label: "Expired", tone: "neutral", icon: Clock },
};

export const VERBS = { approved: "Approve", rejected: "Reject" };
