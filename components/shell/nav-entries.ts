import {
  Activity,
  ChartColumn,
  Inbox,
  Plug,
  ScrollText,
  Settings,
  Shield,
  type LucideIcon,
} from "lucide-react";
import type { Viewer } from "@/components/data/viewer";
import type { Permission } from "@/lib/features/access/roles";

export interface NavEntry {
  href: string;
  label: string;
  /** Shown in a phone's menu. */
  icon: LucideIcon;
  /** Without it, the entry is hidden and its pages say so. */
  needs?: Permission;
}

const NAV_ENTRIES: NavEntry[] = [
  { href: "/", label: "Approvals", icon: Inbox, needs: "approvals:read" },
  { href: "/events", label: "Events", icon: Activity, needs: "events:read" },
  { href: "/insights", label: "Insights", icon: ChartColumn, needs: "insights:read" },
  { href: "/policies", label: "Policies", icon: Shield, needs: "policies:read" },
  { href: "/audit", label: "Audit", icon: ScrollText, needs: "audit:read" },
  { href: "/connect", label: "Connect", icon: Plug, needs: "keys:read" },
  { href: "/settings", label: "Settings", icon: Settings },
];

export function entriesFor({ may, workspace }: Viewer): NavEntry[] {
  const entries = NAV_ENTRIES.filter(({ needs }) => !needs || may(needs));
  // All of a reviewer's settings are their own, so the account menu leads there.
  return workspace.role === "reviewer" ? entries.filter(({ href }) => href !== "/settings") : entries;
}

export function entryAt(path: string): NavEntry | undefined {
  const section = path.split("/")[1];
  return NAV_ENTRIES.find(({ href }) => href === (section === "approvals" ? "/" : `/${section}`));
}
