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
            "relative flex h-11 shrink-0 items-center gap-1.5 border-y-2 border-transparent px-2 font-medium max-sm:h-13 max-sm:grow max-sm:flex-col max-sm:justify-center max-sm:gap-0.5 max-sm:px-0 max-sm:text-[11px] -outline-offset-4 lg:h-13 lg:px-3",
            entry === current ? "border-b-accent" : "text-muted hover:text-ink",
          )}
        >
          <entry.icon className="size-4.5 sm:hidden" />
          {entry.label}
          {entry.href === "/" && (
            <span className="flex max-sm:absolute max-sm:top-0 max-sm:left-1/2 max-sm:ml-1.5 max-sm:origin-left max-sm:scale-85">
              <Badge tone={workspace.pending_approvals ? "accent" : "neutral"}>
                {workspace.pending_approvals ?? "–"}
              </Badge>
            </span>
          )}
        </Link>
      ))}
    </nav>
  );
}
