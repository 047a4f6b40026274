import { cookies } from "next/headers";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { Panel } from "@/components/auth/panel";
import { SignInForm } from "@/components/auth/sign-in-form";
import { PASSWORD_CHANGED_COOKIE } from "@/components/data/addresses";
import { Notice } from "@/components/ui/notice";
import { needsSetup } from "@/lib/features/access/account";
import { signInMethods } from "@/lib/features/access/sign-in-methods";

export default async function SignInPage(): Promise<ReactNode> {
  if (await needsSetup()) redirect("/setup");
  return (
    <Panel title="Sign in">
      {(await cookies()).has(PASSWORD_CHANGED_COOKIE) && (
        <div className="mb-4">
          <Notice tone="good">
            Your password was changed, and you were signed out everywhere. Your tokens still work.
          </Notice>
        </div>
      )}
      <SignInForm methods={signInMethods()} />
    </Panel>
  );
}
