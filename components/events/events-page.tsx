"use client";
import type { ReactNode } from "react";
import { useUrlFilters } from "@/components/data/use-url-filters";
import { ShadowReports } from "@/components/policies/coverage/shadow-reports";
import { ToolsSeen } from "@/components/policies/coverage/tools-seen";
import { PageHeader } from "@/components/ui/page-header";
import { Tabs } from "@/components/ui/tabs";
import { Calls } from "./calls";

const TABS = [
  { value: "", label: "Calls", View: Calls, about: "Every judged call. Arguments are never kept here." },
  {
    value: "tools",
    label: "Tools",
    View: ToolsSeen,
    about: "Tools seen, and the rules that cover them.",
  },
  {
    value: "shadow",
    label: "Shadow mode",
    View: ShadowReports,
    about: "What a policy would have done if enforced.",
  },
] as const;

export function EventsPage(): ReactNode {
  const [{ tab }, setFilters] = useUrlFilters(["tab"]);
  const { value, View, about } = TABS.find((each) => each.value === tab) ?? TABS[0];
  return (
    <>
      <PageHeader title="Events" description={about} />
      <div className="mb-4">
        <Tabs label="View" tabs={TABS} value={value} onChange={(next) => setFilters({ tab: next })} />
      </div>
      <View />
    </>
  );
}
