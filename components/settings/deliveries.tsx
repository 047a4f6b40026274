import { Ban, Check, Clock, Send, TriangleAlert, X } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { api } from "@/components/data/api";
import { useAction } from "@/components/data/use-action";
import { usePagedList, type PagedList } from "@/components/data/use-paged-list";
import { AgentText } from "@/components/ui/agent-text";
import { Badge, type BadgeProps } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { ErrorNotice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page-header";
import { Empty, Paged } from "@/components/ui/states";
import { Table, type Column } from "@/components/ui/table";
import { RelativeTime } from "@/components/ui/time";
import { KINDS, type Destination } from "@/lib/features/outbox/kinds";
import type { ChannelStatus } from "@/lib/features/outbox/status";
import type { DeliveryView } from "@/lib/features/outbox/view";
import {
  ASKING_EVENTS,
  DIGEST_EVENT,
  INVITATION_EVENT,
  PENDING_EVENT,
} from "@/lib/features/outbox/webhook-events";
import { useSettings } from "./use-settings";

const STATUSES: Record<DeliveryView["status"], BadgeProps> = {
  pending: { tone: "warn", icon: Clock, children: "Pending" },
  delivered: { tone: "good", icon: Check, children: "Delivered" },
  failed: { tone: "bad", icon: X, children: "Failed" },
  cancelled: { icon: Ban, children: "Cancelled" },
};

const FAILING: BadgeProps = { tone: "bad", icon: TriangleAlert, children: "Failing" };

const EVENTS: Record<string, string> = {
  "firewall.approval.pending": "Held",
  "firewall.approval.digest": "Held",
  "firewall.approval.approved": "Approved",
  "firewall.approval.rejected": "Rejected",
  "firewall.approval.expired": "Expired",
  "firewall.approval.reminder": "Reminder of",
  "firewall.approval.escalated": "Escalated",
};

function Subject({ event, approval_id, approval, holds }: DeliveryView): ReactNode {
  if (event === INVITATION_EVENT) return "Invitation";
  if (event === DIGEST_EVENT && !approval_id)
    return holds === null ? "New holds" : `${holds > 100 ? "Over 100" : holds} holds`;
  if (!approval_id) return "Test message";
  return (
    <>
      {EVENTS[event] ?? "Updated"}{" "}
      <Link prefetch={false} href={`/approvals/${approval_id}`} className="link font-mono text-[13px]">
        <AgentText text={approval?.tool_name ?? approval_id} />
      </Link>
    </>
  );
}

/** Only a message that is kept up to date is posted for a hold that has ended, so sending another again would do nothing. */
function canResend({ destination, event, approval, status }: DeliveryView): boolean {
  // Other holds may have joined it since its last try.
  if (status === "pending" && KINDS[destination].sends === "digest") return true;
  if (!ASKING_EVENTS.includes(event) || approval?.state === "pending") return true;
  return event === PENDING_EVENT && KINDS[destination].sends === "state";
}

const COLUMNS: Column<DeliveryView>[] = [
  {
    header: "Message",
    className: "w-60",
    cell: (delivery) => (
      <>
        <Subject {...delivery} />
        {delivery.recipient && (
          <span className="block text-[13px] text-muted wrap-anywhere">{delivery.recipient}</span>
        )}
      </>
    ),
  },
  {
    header: "Status",
    cell: ({ status, attempts }) => (
      <Badge {...(status === "pending" && attempts > 0 ? FAILING : STATUSES[status])} />
    ),
  },
  {
    header: "Last try",
    className: "w-72",
    cell: ({ destination, attempts, last_status, last_error, status, next_attempt_at }) => (
      <span className="text-[13px] text-muted">
        <AgentText
          text={
            last_error ??
            (last_status
              ? `${destination === "email" ? "SMTP" : "HTTP"} ${last_status}`
              : attempts > 0
                ? "Sent"
                : "Not tried yet")
          }
        />
        {attempts > 1 && ` · ${attempts} tries`}
        {status === "pending" && next_attempt_at && (
          <>
            {" "}
            · next <RelativeTime at={next_attempt_at} as="future" />
          </>
        )}
      </span>
    ),
  },
  { header: "Created", cell: ({ created_at }) => <RelativeTime at={created_at} /> },
];

const TESTS = {
  webhook: { path: "firewall/settings/test", hint: "Send a test to see that your receiver gets it." },
  slack: { path: "slack/test", hint: "Send a test to see that the app can post in the channel." },
};

interface ListProps {
  list: PagedList<DeliveryView>;
  /** Shown while the list is empty. */
  hint: string;
  isOff: boolean;
}

function useDeliveries(destination: Destination): PagedList<DeliveryView> {
  return usePagedList(["deliveries", "approvals"], "firewall/deliveries", { limit: 20, destination });
}

function DeliveryList({ list, hint, isOff }: ListProps): ReactNode {
  const resend = useAction((id: number) => api.post(`firewall/deliveries/${id}/resend`));
  return (
    <>
      <ErrorNotice error={resend.error} />
      <Paged list={list} empty={<Empty icon={Send} title="Nothing sent yet" description={hint} />}>
        {(rows) => (
          <Table
            label="Deliveries"
            rows={rows}
            rowKey={({ id }) => id}
            columns={COLUMNS}
            actions={(delivery) =>
              canResend(delivery) && (
                <Button
                  variant="ghost"
                  size="small"
                  disabled={isOff || resend.isPending}
                  onClick={() => resend.mutate(delivery.id)}
                >
                  {delivery.status === "pending" ? "Try now" : "Resend"}
                </Button>
              )
            }
          />
        )}
      </Paged>
    </>
  );
}

/** Push stops being set up when its last device goes, and then this list says why. */
export function PersonalDeliveries({ kind, set_up }: ChannelStatus): ReactNode {
  const list = useDeliveries(kind);
  if (!set_up && !list.data?.length) return null;
  return (
    <Section title={`${KINDS[kind].label} deliveries`}>
      <DeliveryList list={list} hint="Messages to members appear here." isOff={!set_up} />
    </Section>
  );
}

export function Deliveries({ destination = "webhook" }: { destination?: keyof typeof TESTS }): ReactNode {
  const test = useAction(() => api.post(TESTS[destination].path));
  const list = useDeliveries(destination);
  const settings = useSettings().data;
  // Slack's deliveries are shown only while it is connected.
  const isOff =
    destination === "webhook" && !(settings?.approval_webhook_url && settings.approval_webhook_secret_set);
  return (
    <Section
      title="Recent deliveries"
      description={settings && isOff && "The webhook is off: it needs a URL and a signing secret."}
      actions={
        <Button disabled={isOff || test.isPending} onClick={() => test.mutate()}>
          <Send /> Send test
        </Button>
      }
    >
      <ErrorNotice error={test.error} />
      <DeliveryList list={list} hint={TESTS[destination].hint} isOff={isOff} />
    </Section>
  );
}
