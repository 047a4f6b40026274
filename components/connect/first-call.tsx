import Link from "next/link";
import type { ReactNode } from "react";
import { useResource } from "@/components/data/use-resource";
import { AgentText } from "@/components/ui/agent-text";
import { Notice } from "@/components/ui/notice";
import { RelativeTime } from "@/components/ui/time";
import type { Page } from "@/lib/base/wire/page";
import type { EventView } from "@/lib/features/events/view";

export function FirstCall(): ReactNode {
  const { data } = useResource<Page<EventView>>(["events"], "firewall/events", { limit: 20 });
  if (!data) return null;
  const latest = data.data.find((event) => event.source !== "test");
  return (
    <div role="status">
      {latest ? (
        <Notice tone="good">
          First call received. The latest is{" "}
          <code>
            <AgentText text={latest.tool_name} />
          </code>{" "}
          from the key {latest.key_name}, <RelativeTime at={latest.at} />.{" "}
          <Link prefetch={false} href="/events" className="underline">
            See all calls
          </Link>
        </Notice>
      ) : (
        <Notice>Waiting for your agent&apos;s first call. It will show here by itself.</Notice>
      )}
    </div>
  );
}
