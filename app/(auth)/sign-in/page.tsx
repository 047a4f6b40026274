import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { Panel } from "@/components/auth/panel";
import { SignInForm } from "@/components/auth/sign-in-form";
import { needsSetup } from "@/lib/access/account";

export default async function SignInPage(): Promise<ReactNode> {
  if (await needsSetup()) redirect("/setup");
  return (
    <Panel title="Sign in">
      <SignInForm />
      <p className="mt-4 text-[13px] text-muted">
        Lost your password? Whoever runs this server can set a new one with{" "}
        <code className="text-xs">holdpoint member reset-password</code>.
      </p>
    </Panel>
  );
}
