import type { JsonValue } from "@/lib/base/json/value";
import { stringifyJson } from "@/lib/base/json/write";
import type { Page } from "@/lib/base/wire/page";
import { fieldsOf } from "@/lib/engine/shown-args-fields";
import type { ShownArg } from "@/lib/engine/shown-args-schema";
import { describePerson } from "@/lib/features/access/person";
import type { ApprovalView } from "@/lib/features/approvals/view";
import {
  CUT_WARNING,
  deciderPhrase,
  describeRecalled,
  describeValue,
  endPhrase,
  inWords,
  isCutCall,
} from "@/lib/features/approvals/wording";
import { MemberClient } from "./member-client";
import { printable } from "./printable";

const printJson = (value: object): void => console.log(printable(stringifyJson(value as JsonValue)));

const fieldLines = (shown: ShownArg[] | null): string[] =>
  fieldsOf(shown ?? []).map((field) => `${field.path} = ${describeValue(field)}`);

function card(approval: ApprovalView): string {
  const { state, shown_args: args, shown_context: context, recalled, votes } = approval;
  const shown = fieldLines(args);
  const pending = state === "pending";
  const lines = [
    isCutCall(approval) && CUT_WARNING,
    (approval.may_have_run || approval.previous_approval_id) && "This call may already have run.",
    approval.held_because,
    ...(recalled ? describeRecalled(recalled) : []),
    ...(shown.length > 0 ? shown : ["No arguments are shown."]),
    ...fieldLines(context).map((line) => `The agent's context: ${line}`),
    [args, context].some((each) => each?.some(({ masked }) => masked)) && "(credentials masked)",
    approval.justification && `The agent claims: ${approval.justification}`,
    pending && votes.length > 0 && `Votes so far: ${votes.map(({ by }) => describePerson(by)).join(", ")}`,
    `key ${approval.key_name}, held ${approval.created_at}, ${pending ? `expires ${approval.expires_at}` : state}`,
    !pending && inWords(endPhrase(approval)),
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
      : `${approval.already_resolved ? "was already" : "is"} ${state}${by ? ` by ${inWords(deciderPhrase(by, approval.decided_via))}` : ""}`;
  console.log(printable(`${tool} ${result}.`));
  if (decision === "approved" && isCutCall(approval)) console.log(CUT_WARNING);
}
