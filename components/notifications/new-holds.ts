import { api, type Params } from "@/components/data/api";
import type { Page } from "@/lib/base/wire/page";
import type { ApprovalView } from "@/lib/features/approvals/view";

const NAMED_TOOLS = 3;

function newestFirst(params: Params): Promise<Page<ApprovalView>> {
  return api.get("firewall/approvals", { state: "all", brief: "true", ...params });
}

/** Each call gives the holds that came since the last and wait for this member. */
export function followNewHolds(): () => Promise<Page<ApprovalView>> {
  let place: { created_after?: string } | undefined;
  return async () => {
    const from = (place ??= { created_after: (await newestFirst({ limit: 1 })).data[0]?.created_at });
    const page = await newestFirst({ ...from, waiting_for_me: "true" });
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
