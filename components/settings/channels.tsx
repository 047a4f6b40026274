import { BellOff, Check, Minus, TriangleAlert } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { useResource } from "@/components/data/use-resource";
import { useViewer } from "@/components/data/viewer";
import { findGap } from "@/components/notifications/reach";
import { TestMail } from "@/components/notifications/test-mail";
import { AgentText } from "@/components/ui/agent-text";
import { Badge, type BadgeProps } from "@/components/ui/badge";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page-header";
import { Loaded } from "@/components/ui/states";
import { RelativeTime } from "@/components/ui/time";
import { KINDS, PERSONAL_KINDS, type Destination } from "@/lib/features/outbox/kinds";
import type { ChannelList, ChannelStatus } from "@/lib/features/outbox/status";
import { PersonalDeliveries } from "./deliveries";
import { LocalLinks } from "./local-links";

const tab = (kind: Destination): ReactNode => (
  <Link prefetch={false} href={`/settings?tab=${kind}`} className="text-accent underline">
    {KINDS[kind].label} tab
  </Link>
);
const variable = (name: string): ReactNode => <code className="font-mono text-[13px] text-ink">{name}</code>;

/** In the order shown: the quickest to set up first. */
const HELP: Record<Destination, { on: ReactNode; off: ReactNode }> = {
  push: {
    on: "Goes to the devices of those who may decide the hold.",
    off: "Each member turns it on for a phone or a computer, under Notifications in their account menu.",
  },
  email: {
    on: "Goes to those who may decide the hold. Invitations go by email too.",
    off: (
      <>
        Start the server with {variable("HOLDPOINT_SMTP_URL")} and {variable("HOLDPOINT_MAIL_FROM")}. Any SMTP
        server will do.
      </>
    ),
  },
  slack: {
    on: "Posts each hold in a channel, with buttons to decide it.",
    off: "An admin connects it on the Slack tab.",
  },
  webhook: {
    on: <>Sends the events chosen on the {tab("webhook")}.</>,
    off: <>Give a URL and a signing secret on the {tab("webhook")}.</>,
  },
};

function badgeOf({ set_up, announces_holds, last_error }: ChannelStatus): BadgeProps {
  if (!set_up) return { icon: Minus, children: "Not set up" };
  if (last_error) return { tone: "bad", icon: TriangleAlert, children: "Failing" };
  if (!announces_holds) return { tone: "warn", icon: BellOff, children: "Tells nobody of new holds" };
  return { tone: "good", icon: Check, children: "On" };
}

function Row(channel: ChannelStatus): ReactNode {
  const { kind, set_up, last_error, last_error_at } = channel;
  return (
    <li className="flex flex-col gap-2 p-4">
      <div>
        <div className="flex items-center justify-between gap-3">
          <h3 className="font-medium">{KINDS[kind].label}</h3>
          <Badge {...badgeOf(channel)} />
        </div>
        <p className="mt-0.5 text-muted">{HELP[kind][set_up ? "on" : "off"]}</p>
      </div>
      {last_error && last_error_at && (
        <Notice tone="bad">
          Last error, <RelativeTime at={last_error_at} />: <AgentText text={last_error} />.
        </Notice>
      )}
      {kind === "email" && set_up && (
        <>
          <LocalLinks />
          <TestMail />
        </>
      )}
    </li>
  );
}

export function Channels(): ReactNode {
  const query = useResource<ChannelList>(["config", "deliveries"], "channels");
  const seesDeliveries = useViewer().may("integrations:write");
  const order = Object.keys(HELP);
  const channels = query.data?.data.toSorted((a, b) => order.indexOf(a.kind) - order.indexOf(b.kind)) ?? [];
  const personal = channels.filter(({ kind }) => PERSONAL_KINDS.includes(kind));
  const gap = findGap(channels);
  return (
    <>
      <Section
        title="Channels"
        description="How people hear of a hold. Each member chooses their own channels and quiet hours in their account menu."
      >
        <Loaded query={query}>
          {() => (
            <>
              {gap && (
                <Notice tone="warn">
                  {gap.title} {gap.advice}
                </Notice>
              )}
              <ul aria-label="Channels" className="card divide-y">
                {channels.map((channel) => (
                  <Row key={channel.kind} {...channel} />
                ))}
              </ul>
            </>
          )}
        </Loaded>
      </Section>
      {seesDeliveries && personal.map((channel) => <PersonalDeliveries key={channel.kind} {...channel} />)}
    </>
  );
}
