import type { ReactNode } from "react";
import { Dialog } from "@/components/ui/dialog";
import type { Obstacle } from "./use-notifications";

const EXPLANATIONS: Record<Obstacle, { title: string; description: string }> = {
  insecure: {
    title: "Notifications need HTTPS",
    description: "Browsers allow them only over HTTPS or on localhost, and this page came over plain HTTP.",
  },
  unsupported: {
    title: "This browser cannot show notifications",
    description: "Use a desktop browser, or have holds sent to you through an integration under Settings.",
  },
  denied: {
    title: "Notifications are blocked",
    description:
      "Allow them in this site's settings, beside the address bar, then turn them on again. Private windows may not allow them at all.",
  },
  default: {
    title: "Notifications are still off",
    description: "The browser's question went unanswered. Turn them on again and choose Allow.",
  },
};

export function ObstacleDialog({
  obstacle,
  onClose,
}: {
  obstacle: Obstacle;
  onClose: () => void;
}): ReactNode {
  return <Dialog {...EXPLANATIONS[obstacle]} onClose={onClose} />;
}
