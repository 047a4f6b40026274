"use client";
import { Lock, WifiOff } from "lucide-react";
import { usePathname, useRouter } from "next/navigation";
import { useEffect, useLayoutEffect, type ReactNode } from "react";
import { bindWorkspace } from "@/components/data/api";
import { useLive } from "@/components/data/use-live";
import { useResource } from "@/components/data/use-resource";
import { Logo } from "@/components/ui/logo";
import { Empty, Loading } from "@/components/ui/states";
import { useHydrated } from "@/components/ui/use-hydrated";
import type { Account } from "@/lib/access/account";
import { can } from "@/lib/access/roles";
import { AccountMenu } from "./account-menu";
import { rememberWorkspace } from "./addresses";
import { Nav } from "./nav";
import { entryAt } from "./nav-entries";
import { ViewerContext, type Viewer, type Workspace } from "./viewer";
import { WorkspaceMenu } from "./workspace-menu";

export function Shell({
  children,
  ...first
}: {
  account: Account;
  workspace: Workspace;
  children: ReactNode;
}): ReactNode {
  const { id } = first.workspace;
  // A layout effect runs before any query starts.
  useLayoutEffect(() => {
    bindWorkspace(id);
    rememberWorkspace(id);
  }, [id]);

  const connected = useLive(id);
  const account = useResource<Account>(["config"], "/api/me").data ?? first.account;
  const workspace = useResource<Workspace>(["approvals", "config"], "").data ?? first.workspace;
  const may: Viewer["may"] = (permission) => can(workspace.role, permission);

  const router = useRouter();
  const path = usePathname();
  const entry = entryAt(path);
  const allowed = !entry?.needs || may(entry.needs);
  const wrongHome = path === "/" && !allowed;
  const removed = !account.workspaces.some((each) => each.id === id);
  useEffect(() => {
    if (removed) location.assign("/");
    else if (wrongHome) router.replace("/events");
  }, [removed, wrongHome, router]);

  // A control that was drawn before its script had loaded would lose what is put into it.
  const hydrated = useHydrated();
  const count = workspace.pending_approvals ? `(${workspace.pending_approvals}) ` : "";
  return (
    <ViewerContext value={{ account, workspace, may }}>
      <title>{`${count}${entry?.label ?? workspace.name} · Holdpoint`}</title>
      <header className="border-b bg-surface">
        <a href="#main" className="floating fixed -top-20 left-2 px-3 py-2 focus:top-2">
          Skip to content
        </a>
        <div className="mx-auto flex max-w-6xl flex-wrap items-center gap-x-2 px-4 max-lg:pt-2 lg:flex-nowrap">
          <Logo />
          <span className="ml-2 h-4 rotate-15 border-l border-edge" />
          <WorkspaceMenu />
          <Nav current={entry} />
          <div className="ml-auto">
            <AccountMenu />
          </div>
        </div>
        <div
          role="status"
          className="pointer-events-none fixed inset-x-0 top-2 z-50 flex justify-center lg:top-16"
        >
          {!connected && (
            <p className="floating flex items-center gap-2 border-warn/40 bg-warn-soft px-3 py-2 font-medium text-warn">
              <WifiOff className="size-4" /> Connection lost. Reconnecting…
            </p>
          )}
        </div>
      </header>
      <main id="main" className="mx-auto max-w-6xl px-4 pt-6 pb-20">
        {!hydrated || wrongHome ? (
          <Loading />
        ) : allowed ? (
          children
        ) : (
          <Empty
            icon={Lock}
            title="Your role cannot open this page"
            description={`You have the ${workspace.role} role in ${workspace.name}. An admin can change that.`}
          />
        )}
      </main>
    </ViewerContext>
  );
}
