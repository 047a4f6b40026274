import type { Permission } from "@/lib/access/roles";

export interface NavEntry {
  href: string;
  label: string;
  /** Without it, the entry is hidden and its pages say so. */
  needs?: Permission;
}

export const NAV_ENTRIES: NavEntry[] = [
  { href: "/", label: "Approvals", needs: "approvals:read" },
  { href: "/events", label: "Events" },
  { href: "/policies", label: "Policies" },
  { href: "/audit", label: "Audit", needs: "audit:read" },
  { href: "/connect", label: "Connect", needs: "keys:read" },
  { href: "/settings", label: "Settings" },
];

export function entryAt(path: string): NavEntry | undefined {
  const section = path.split("/")[1];
  return NAV_ENTRIES.find(({ href }) => href === (section === "approvals" ? "/" : `/${section}`));
}
