import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { Panel } from "@/components/auth/panel";
import { SignInForm } from "@/components/auth/sign-in-form";
import { needsSetup } from "@/lib/access/account";
import { signInMethods } from "@/lib/access/sign-in-methods";

export default async function SignInPage(): Promise<ReactNode> {
  if (await needsSetup()) redirect("/setup");
  return (
    <Panel title="Sign in">
      <SignInForm methods={signInMethods()} />
    </Panel>
  );
}
