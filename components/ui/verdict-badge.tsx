import { Ban, Check, Eraser, Eye, Pause, Pencil } from "lucide-react";
import type { ReactNode } from "react";
import { Badge, type BadgeProps } from "./badge";

export const VERDICT_BADGES: Record<string, BadgeProps & { children: string }> = {
  allow: { tone: "good", icon: Check, children: "Allowed" },
  audit: { tone: "neutral", icon: Eye, children: "Audited" },
  sanitize: { tone: "accent", icon: Eraser, children: "Sanitized" },
  /** The claim of an approval with edits, whose verdict is `sanitize`. */
  edited: { tone: "accent", icon: Pencil, children: "Edited" },
  pending_approval: { tone: "warn", icon: Pause, children: "Held" },
  deny: { tone: "bad", icon: Ban, children: "Denied" },
};

export function VerdictBadge({ verdict }: { verdict: string }): ReactNode {
  return <Badge {...(VERDICT_BADGES[verdict] ?? { children: verdict })} />;
}
