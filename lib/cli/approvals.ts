import type { ApprovalView } from "@/lib/approvals/view";
import type { JsonValue } from "@/lib/json/value";
import { stringifyJson } from "@/lib/json/write";
import type { Page } from "@/lib/wire/page";
import { MemberClient } from "./member-client";
import { printable } from "./printable";

const printJson = (value: object): void => console.log(printable(stringifyJson(value as JsonValue)));

function card(approval: ApprovalView): string {
  const shown = (approval.shown_args ?? []).map(
    ({ path, json, masked, truncated }) =>
      `${path} = ${json}${masked ? " (credentials masked)" : ""}${truncated ? " (cut short)" : ""}`,
  );
  const lines = [
    approval.previous_approval_id && "This call may already have run.",
    approval.held_because,
    ...(shown.length > 0 ? shown : ["No arguments are shown."]),
    approval.justification && `The agent claims: ${approval.justification}`,
    `key ${approval.key_name}, held ${approval.created_at}, ${approval.state === "pending" ? `expires ${approval.expires_at}` : approval.state}`,
  ];
  return [`${approval.id}  ${approval.tool_name}`, ...lines.flatMap((line) => (line ? `  ${line}` : []))]
    .map(printable)
    .join("\n");
}

export async function list({
  state,
  limit,
  json,
}: {
  state: string;
  limit: string;
  json?: boolean;
}): Promise<void> {
  const page = await new MemberClient().send<Page<ApprovalView>>(
    "GET",
    `firewall/approvals?${new URLSearchParams({ state, limit })}`,
  );
  if (json) return printJson(page);
  console.log(page.data.map(card).join("\n\n") || "There are none.");
  if (page.next_cursor) console.log("\nThere are more. Raise --limit, or decide these first.");
}

export async function decide(
  idOrLink: string,
  decision: "approved" | "rejected",
  options: { reason?: string; json?: boolean },
): Promise<void> {
  const id = encodeURIComponent(idOrLink.trim().split("/").at(-1) || "none");
  const body = { decision, reason: options.reason ?? null };
  const approval = await new MemberClient().send<ApprovalView & { already_resolved: boolean }>(
    "PATCH",
    `firewall/approvals/${id}`,
    body,
  );
  const { state, tool_name: tool, decided_by: by } = approval;
  if (approval.already_resolved && state !== decision) process.exitCode = 1;
  if (options.json) return printJson(approval);
  const result =
    state === "pending"
      ? `has your vote, and needs ${approval.approvals_required} in all`
      : `${approval.already_resolved ? "was already" : "is"} ${state}${by?.name ? ` by ${by.name}` : ""}`;
  console.log(printable(`${tool} ${result}.`));
}
