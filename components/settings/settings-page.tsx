"use client";
import type { ComponentType, ReactNode } from "react";
import { useUrlFilters } from "@/components/data/use-url-filters";
import { useViewer } from "@/components/data/viewer";
import { PageHeader } from "@/components/ui/page-header";
import { Tabs } from "@/components/ui/tabs";
import type { Permission } from "@/lib/features/access/roles";
import { Channels } from "./channels";
import { Deliveries } from "./deliveries";
import { Groups } from "./groups/groups";
import { Invitations } from "./invitations";
import { Members } from "./members";
import { Slack } from "./slack";
import { Timeouts } from "./timeouts";
import { Tokens } from "./tokens";
import { Webhook } from "./webhook";
import { WorkspaceName } from "./workspace-name";

/** Sections with the same tab are drawn together, in this order. */
const SECTIONS: { tab: string; Section: ComponentType; needs?: Permission }[] = [
  { tab: "General", Section: WorkspaceName, needs: "workspace:write" },
  { tab: "General", Section: Timeouts, needs: "settings:write" },
  { tab: "Notifications", Section: Channels, needs: "integrations:read" },
  { tab: "Webhook", Section: Webhook, needs: "settings:write" },
  { tab: "Webhook", Section: Deliveries, needs: "settings:write" },
  { tab: "Slack", Section: Slack, needs: "integrations:write" },
  { tab: "Members", Section: Members, needs: "members:read" },
  { tab: "Members", Section: Invitations, needs: "members:write" },
  { tab: "Groups", Section: Groups, needs: "members:read" },
  { tab: "Tokens", Section: Tokens },
];

export function SettingsPage(): ReactNode {
  const { may } = useViewer();
  const [filters, setFilters] = useUrlFilters(["tab"]);
  const sections = SECTIONS.filter(({ needs }) => !needs || may(needs));
  const tabs = [...new Set(sections.map(({ tab }) => tab))].map((label) => ({
    label,
    value: label.toLowerCase(),
  }));
  const current = tabs.find(({ value }) => value === filters.tab) ?? tabs[0];
  return (
    <div className="mx-auto max-w-4xl">
      <PageHeader title="Settings" />
      <Tabs
        label="Section"
        tabs={tabs}
        value={current?.value ?? ""}
        onChange={(tab) => setFilters({ tab })}
      />
      <div className="mt-6 flex flex-col gap-10">
        {sections.map(({ tab, Section }, index) => tab === current?.label && <Section key={index} />)}
      </div>
    </div>
  );
}
