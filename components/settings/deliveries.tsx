import { Ban, Check, Clock, Send, X } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/components/data/api";
import { useAction } from "@/components/data/use-action";
import { usePagedList } from "@/components/data/use-paged-list";
import { AgentText } from "@/components/ui/agent-text";
import { Badge, type BadgeProps } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { ErrorNotice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page-header";
import { Empty, Paged } from "@/components/ui/states";
import { Table, type Column } from "@/components/ui/table";
import { RelativeTime } from "@/components/ui/time";
import type { DeliveryView, Destination } from "@/lib/outbox/view";

const STATUSES: Record<DeliveryView["status"], BadgeProps> = {
  pending: { tone: "warn", icon: Clock, children: "Pending" },
  delivered: { tone: "good", icon: Check, children: "Delivered" },
  failed: { tone: "bad", icon: X, children: "Failed" },
  cancelled: { icon: Ban, children: "Cancelled" },
};

const COLUMNS: Column<DeliveryView>[] = [
  { header: "Event", className: "w-60", cell: ({ event }) => <code className="text-[13px]">{event}</code> },
  { header: "Status", cell: ({ status }) => <Badge {...STATUSES[status]} /> },
  {
    header: "Last try",
    cell: ({ attempts, last_status, last_error, status, next_attempt_at }) => (
      <span className="text-[13px] text-muted">
        <AgentText text={last_error ?? (last_status ? `HTTP ${last_status}` : "Not tried yet")} />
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

const TESTS: Record<Destination, { path: string; hint: string }> = {
  webhook: { path: "firewall/settings/test", hint: "Save a URL and a secret, then send a test." },
  slack: { path: "slack/test", hint: "Send a test to see that the app can post in the channel." },
};

export function Deliveries({ destination = "webhook" }: { destination?: Destination }): ReactNode {
  const list = usePagedList<DeliveryView>(["deliveries"], "firewall/deliveries", { limit: 20, destination });
  const post = useAction((path: string) => api.post(path));
  return (
    <Section
      title="Recent deliveries"
      actions={
        <Button disabled={post.isPending} onClick={() => post.mutate(TESTS[destination].path)}>
          <Send /> Send test
        </Button>
      }
    >
      <ErrorNotice error={post.error} />
      <Paged
        list={list}
        empty={<Empty icon={Send} title="Nothing sent yet" description={TESTS[destination].hint} />}
      >
        {(rows) => (
          <Table
            label="Deliveries"
            rows={rows}
            rowKey={({ id }) => id}
            columns={COLUMNS}
            actions={({ id }) => (
              <Button
                variant="ghost"
                size="small"
                disabled={post.isPending}
                onClick={() => post.mutate(`firewall/deliveries/${id}/resend`)}
              >
                Resend
              </Button>
            )}
          />
        )}
      </Paged>
    </Section>
  );
}
