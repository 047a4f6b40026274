import type { ReactNode } from "react";
import { useViewer } from "@/components/data/viewer";
import { Notice } from "@/components/ui/notice";

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/** Without HOLDPOINT_URL, mail is sent and accepted, and its links work for nobody who gets it. */
export function LocalLinks(): ReactNode {
  const { url } = useViewer().workspace;
  if (!url || !LOOPBACK.test(new URL(url).hostname)) return null;
  return (
    <Notice tone="warn">
      Links in emails lead to {url}, which opens only on the server's own machine. Set HOLDPOINT_URL to an
      address that members can reach.
    </Notice>
  );
}
