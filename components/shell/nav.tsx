import clsx from "clsx";
import Link from "next/link";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { NAV_ENTRIES, type NavEntry } from "./nav-entries";
import { useViewer } from "./viewer";

export function Nav({ current }: { current: NavEntry | undefined }): ReactNode {
  const { may, workspace } = useViewer();
  return (
    <nav
      aria-label="Main"
      className="flex max-lg:flex-wrap max-lg:order-last max-lg:-mx-4 max-lg:w-[calc(100%+2rem)] max-lg:px-2"
    >
      {NAV_ENTRIES.filter(({ needs }) => !needs || may(needs)).map((entry) => (
        <Link
          key={entry.href}
          prefetch={false}
          href={entry.href}
          aria-current={entry === current ? "page" : undefined}
          className={clsx(
            "flex h-11 shrink-0 items-center gap-1.5 border-y-2 border-transparent px-2 font-medium max-sm:grow max-sm:justify-center max-sm:gap-1 max-sm:px-1 max-sm:text-xs -outline-offset-4 lg:h-13 lg:px-3",
            entry === current ? "border-b-accent" : "text-muted hover:text-ink",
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
    </nav>
  );
}
