import Link from "next/link";
import type { ReactNode } from "react";
import { Panel } from "@/components/auth/panel";

export default function NotFound(): ReactNode {
  return (
    <Panel title="Page not found" description="Nothing lives at this address.">
      <Link href="/" className="link">
        Go to the console
      </Link>
    </Panel>
  );
}
