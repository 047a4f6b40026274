import clsx from "clsx";
import { BellOff } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { useResource } from "@/components/data/use-resource";
import { useViewer } from "@/components/data/viewer";
import { TONES } from "@/components/ui/badge";
import { KINDS } from "@/lib/features/outbox/kinds";
import type { ChannelList } from "@/lib/features/outbox/status";

function Warning({ className }: { className: string }): ReactNode {
  const channels = useResource<ChannelList>(["config", "deliveries"], "channels").data?.data;
  const announcing = channels?.filter(({ announces_holds }) => announces_holds);
  const failing = announcing?.find(({ last_error }) => last_error);
  if (!failing && announcing?.length !== 0) return null;
  return (
    <p
      className={clsx("flex items-center gap-1.5 rounded-lg px-2.5 py-1 text-[13px]", TONES.warn, className)}
    >
      <BellOff className="size-3.5 shrink-0" />
      {failing ? `${KINDS[failing.kind].label} is failing.` : "Holds reach nobody."}
      <Link prefetch={false} href="/settings?tab=notifications" className="font-medium underline">
        {failing ? "See why" : "Set up notifications"}
      </Link>
    </p>
  );
}

/** One line, for as long as no channel announces holds or one fails. Put it where its coming and going moves no card. */
export function ReachWarning({ className }: { className: string }): ReactNode {
  return useViewer().may("integrations:read") && <Warning className={className} />;
}
