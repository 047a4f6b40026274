import { api, type Params } from "@/components/data/api";
import type { Page } from "@/lib/base/wire/page";
import type { ApprovalView } from "@/lib/features/approvals/view";
import type { NotificationsView } from "@/lib/features/notifications/settings";

const NAMED_TOOLS = 3;

function newestFirst(params: Params): Promise<Page<ApprovalView>> {
  return api.get("firewall/approvals", { state: "all", brief: "true", ...params });
}

/** The server's clock says when hours are quiet, as it does for a push. */
async function wantsToHear(): Promise<boolean> {
  const { channels, quiet_until } = await api.get<NotificationsView>("notifications");
  return channels.includes("push") && quiet_until === null;
}

/**
 * Each call gives the holds that wait for this member and have not been given yet. While the member does not want to
 * hear of them, it gives "later" and keeps its place.
 */
export function followNewHolds(): () => Promise<Page<ApprovalView> | "later"> {
  let place: { created_after?: string } | undefined;
  return async () => {
    const from = (place ??= { created_after: (await newestFirst({ limit: 1 })).data[0]?.created_at });
    const page = await newestFirst({ ...from, waiting_for_me: "true" });
    if (page.data.length > 0 && !(await wantsToHear())) return "later";
    // Calls can overlap, and only one of them may report a hold.
    const data = page.data.filter(({ created_at }) => created_at > (from.created_after ?? ""));
    from.created_after = data[0]?.created_at ?? from.created_after;
    return { ...page, data };
  };
}

/** Names only, since a notification can show on a locked screen. */
export function describeHolds({ data, next_cursor }: Page<ApprovalView>): {
  title: string;
  body: string;
  address: string;
} {
  const [first, second] = data;
  if (first && !second) {
    const body = [first.rule_label, `key ${first.key_name}`].filter(Boolean).join(" · ");
    return { title: `Approval needed: ${first.tool_name}`, body, address: `/approvals/${first.id}` };
  }
  const tools = [...new Set(data.map((hold) => hold.tool_name))];
  return {
    title: `${data.length}${next_cursor ? "+" : ""} new holds wait for you`,
    body: tools.slice(0, NAMED_TOOLS).join(", ") + (tools.length > NAMED_TOOLS ? " and more" : ""),
    address: "/?mine=1",
  };
}
