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
import type { Permission } from "@/lib/features/access/roles";

export interface NavEntry {
  href: string;
  label: string;
  /** Shown in a phone's menu. */
  icon: LucideIcon;
  /** Without it, the entry is hidden and its pages say so. */
  needs?: Permission;
}

export const NAV_ENTRIES: NavEntry[] = [
  { href: "/", label: "Approvals", icon: Inbox, needs: "approvals:read" },
  { href: "/events", label: "Events", icon: Activity },
  { href: "/insights", label: "Insights", icon: ChartColumn, needs: "insights:read" },
  { href: "/policies", label: "Policies", icon: Shield },
  { href: "/audit", label: "Audit", icon: ScrollText, needs: "audit:read" },
  { href: "/connect", label: "Connect", icon: Plug, needs: "keys:read" },
  { href: "/settings", label: "Settings", icon: Settings },
];

export function entryAt(path: string): NavEntry | undefined {
  const section = path.split("/")[1];
  return NAV_ENTRIES.find(({ href }) => href === (section === "approvals" ? "/" : `/${section}`));
}
