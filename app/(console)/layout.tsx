import { cookies, headers } from "next/headers";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { PATH_HEADER, signInAddress, WORKSPACE_COOKIE } from "@/components/shell/addresses";
import { NoWorkspace } from "@/components/shell/no-workspace";
import { Shell } from "@/components/shell/shell";
import { accountForCookies } from "@/lib/access/account";
import { workspaceOfApproval } from "@/lib/approvals/locate";

export default async function ConsoleLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const request = await headers();
  const path = request.get(PATH_HEADER) ?? "/";
  const account = await accountForCookies(request.get("cookie") ?? "");
  if (!account) redirect(signInAddress(path));

  const approvalId = /^\/approvals\/([\w-]+)/.exec(path)?.[1];
  const located = approvalId ? await workspaceOfApproval(account, approvalId) : null;
  const wanted = located ?? Number((await cookies()).get(WORKSPACE_COOKIE)?.value);
  const workspace = account.workspaces.find(({ id }) => id === wanted) ?? account.workspaces[0];
  if (!workspace) return <NoWorkspace email={account.email} />;

  return (
    <Shell account={account} workspace={workspace}>
      {children}
    </Shell>
  );
}
