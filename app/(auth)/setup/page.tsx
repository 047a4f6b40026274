import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { Panel } from "@/components/auth/panel";
import { SetupForm } from "@/components/auth/setup-form";
import { needsSetup } from "@/lib/features/access/account";
import { signInMethods } from "@/lib/features/access/sign-in-methods";

export default async function SetupPage(): Promise<ReactNode> {
  if (!(await needsSetup())) redirect("/");
  return (
    <Panel
      title="Set up Holdpoint"
      description="You become the first admin. A starter policy holds production database writes, payments and deletes."
    >
      <SetupForm passwords={signInMethods().passwords} />
    </Panel>
  );
}
