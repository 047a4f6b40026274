import type { ReactNode } from "react";
import { UnguardedKeys } from "@/components/policies/unguarded-keys";

export default function Layout({ children }: { children: ReactNode }): ReactNode {
  return (
    <>
      <UnguardedKeys />
      {children}
    </>
  );
}
