"use client";
import { Lock, WifiOff } from "lucide-react";
import { usePathname, useRouter } from "next/navigation";
import { useEffect, useLayoutEffect, type ReactNode } from "react";
import { openWorkspace, rememberWorkspace } from "@/components/data/addresses";
import { bindWorkspace } from "@/components/data/api";
import { useLive } from "@/components/data/use-live";
import { useResource } from "@/components/data/use-resource";
import { ViewerContext, type Viewer, type Workspace } from "@/components/data/viewer";
import { SecretsShownOnce } from "@/components/form/secret-dialog";
import { Logo } from "@/components/ui/logo";
import { Empty, Loading } from "@/components/ui/states";
import { useHydrated } from "@/components/ui/use-hydrated";
import type { Account } from "@/lib/features/access/account";
import { can } from "@/lib/features/access/roles";
import { AccountMenu } from "./account-menu";
import { Nav } from "./nav";
import { entryAt } from "./nav-entries";
import { useWorkspaceAddress } from "./use-workspace-address";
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
  useWorkspaceAddress(id);

  const connected = useLive(id);
  const account = useResource<Account>(["config"], "/api/me").data ?? first.account;
  const workspace = useResource<Workspace>(["approvals", "config"], "").data ?? first.workspace;
  const may: Viewer["may"] = (permission) => can(workspace.role, permission);

  const router = useRouter();
  const path = usePathname();
  const entry = entryAt(path);
  const allowed = !entry?.needs || may(entry.needs);
  const isReviewer = workspace.role === "reviewer";
  // A viewer has no queue, and a reviewer has nothing else.
  const leadsTo = !allowed && (isReviewer ? "/" : path === "/" && "/events");
  const removed = !account.workspaces.some((each) => each.id === id);
  // A control that was drawn before its script had loaded would lose what is put into it.
  const hydrated = useHydrated();
  useEffect(() => {
    // The server then says that they are not in it, and offers their others.
    if (removed) openWorkspace(id);
    // Any earlier, the workspace being put into the address would cancel it.
    else if (leadsTo && hydrated) router.replace(leadsTo);
  }, [id, removed, leadsTo, hydrated, router]);

  const count = workspace.pending_approvals ? `(${workspace.pending_approvals}) ` : "";
  return (
    <ViewerContext value={{ account, workspace, may }}>
      <title>{`${count}${entry?.label ?? workspace.name} · Holdpoint`}</title>
      <header className="border-b bg-surface">
        <a href="#main" className="floating fixed -top-20 left-2 px-3 py-2 focus:top-2">
          Skip to content
        </a>
        <div className="mx-auto flex max-w-6xl items-center px-2 sm:gap-x-2 sm:px-4 sm:max-lg:flex-wrap sm:max-lg:pt-2">
          <div className="flex items-center gap-4 max-sm:hidden">
            <Logo />
            <span className="h-4 rotate-15 border-l border-edge" />
          </div>
          <div className="flex min-w-0 *:min-w-0 *:shrink">
            <WorkspaceMenu />
          </div>
          <Nav current={entry} />
          <div className="flex sm:ml-auto">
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
      <SecretsShownOnce>
        <main id="main" className="mx-auto max-w-6xl px-4 pt-3 pb-20 sm:pt-6">
          {!hydrated || leadsTo ? (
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
      </SecretsShownOnce>
    </ViewerContext>
  );
}
