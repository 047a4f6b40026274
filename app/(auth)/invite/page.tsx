import type { ReactNode } from "react";
import { Invitation } from "@/components/auth/invitation";
import { signInMethods } from "@/lib/features/access/sign-in-methods";

export default function InvitePage(): ReactNode {
  return <Invitation methods={signInMethods()} />;
}
