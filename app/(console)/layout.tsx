import { cookies, headers } from "next/headers";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import {
  approvalIdIn,
  PATH_HEADER,
  signInAddress,
  WORKSPACE_COOKIE,
  WORKSPACE_PARAMETER,
} from "@/components/data/addresses";
import type { Workspace } from "@/components/data/viewer";
import { NoWorkspace } from "@/components/shell/no-workspace";
import { Shell } from "@/components/shell/shell";
import { accountForCookies, type Account } from "@/lib/features/access/account";
import { workspaceOfApproval } from "@/lib/features/approvals/locate";

/** An address that names a workspace opens that one or none. */
async function workspaceAt(path: string, account: Account): Promise<Workspace | undefined> {
  const withId = (wanted: unknown): Workspace | undefined =>
    account.workspaces.find(({ id }) => id === Number(wanted));
  const approvalId = approvalIdIn(path);
  const named =
    (approvalId && (await workspaceOfApproval(account, approvalId))) ??
    new URLSearchParams(/\?.*/.exec(path)?.[0]).get(WORKSPACE_PARAMETER);
  if (named) return withId(named);
  return withId((await cookies()).get(WORKSPACE_COOKIE)?.value) ?? account.workspaces[0];
}

export default async function ConsoleLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const request = await headers();
  const path = request.get(PATH_HEADER) ?? "/";
  const account = await accountForCookies(request.get("cookie") ?? "");
  if (!account) redirect(signInAddress(path));

  const workspace = await workspaceAt(path, account);
  if (!workspace) return <NoWorkspace account={account} />;

  return (
    <Shell account={account} workspace={workspace}>
      {children}
    </Shell>
  );
}
