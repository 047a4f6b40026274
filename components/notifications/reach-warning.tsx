import clsx from "clsx";
import { BellOff } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { useResource } from "@/components/data/use-resource";
import { useViewer } from "@/components/data/viewer";
import { TONES } from "@/components/ui/badge";
import { KINDS } from "@/lib/features/outbox/kinds";
import type { ChannelList } from "@/lib/features/outbox/status";
import { findGap } from "./reach";

function Warning({ className }: { className: string }): ReactNode {
  const channels = useResource<ChannelList>(["config", "deliveries"], "channels").data?.data;
  const failing = channels?.find(({ announces_holds, last_error }) => announces_holds && last_error);
  const text = failing ? `${KINDS[failing.kind].label} is failing.` : channels && findGap(channels)?.title;
  if (!text) return null;
  return (
    <p
      className={clsx("flex items-center gap-1.5 rounded-lg px-2.5 py-1 text-[13px]", TONES.warn, className)}
    >
      <BellOff className="size-3.5 shrink-0" />
      {text}
      <Link prefetch={false} href="/settings?tab=notifications" className="font-medium underline">
        {failing ? "See why" : "Set up notifications"}
      </Link>
    </p>
  );
}

/** One line, for as long as holds go unannounced or a channel fails. Put it where its coming and going moves no card. */
export function ReachWarning({ className }: { className: string }): ReactNode {
  return useViewer().may("integrations:read") && <Warning className={className} />;
}
