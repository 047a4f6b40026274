import clsx from "clsx";
import { MenuIcon } from "lucide-react";
import Link from "next/link";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { useViewer } from "@/components/data/viewer";
import { Badge } from "@/components/ui/badge";
import { Menu, MenuItem } from "@/components/ui/menu";
import { entriesFor, type NavEntry } from "./nav-entries";

/** A phone has room for the first entry, and a menu of them all. */
export function Nav({ current }: { current: NavEntry | undefined }): ReactNode {
  const viewer = useViewer();
  const { workspace } = viewer;
  const router = useRouter();
  const entries = entriesFor(viewer);
  return (
    <nav
      aria-label="Main"
      className="flex items-center max-sm:ml-auto sm:max-lg:order-last sm:max-lg:-mx-2 sm:max-lg:w-full"
    >
      {entries.map((entry, index) => (
        <Link
          key={entry.href}
          prefetch={false}
          href={entry.href}
          aria-current={entry === current ? "page" : undefined}
          className={clsx(
            "flex h-11 shrink-0 items-center gap-1.5 border-y-2 border-transparent px-2 font-medium -outline-offset-4 lg:h-13 lg:px-3",
            entry === current ? "border-b-accent" : "text-muted hover:text-ink",
            index > 0 && "max-sm:hidden",
          )}
        >
          {entry.label}
          {entry.href === "/" && (
            <Badge tone={workspace.pending_approvals ? "accent" : "neutral"}>
              {workspace.pending_approvals ?? "–"}
            </Badge>
          )}
        </Link>
      ))}
      {entries.length > 1 && (
        <div className="flex sm:hidden">
          <Menu label="Pages" trigger={<MenuIcon />}>
            {entries.map(({ href, icon, label }) => (
              <MenuItem key={href} icon={icon} onSelect={() => router.push(href)}>
                {label}
              </MenuItem>
            ))}
          </Menu>
        </div>
      )}
    </nav>
  );
}
