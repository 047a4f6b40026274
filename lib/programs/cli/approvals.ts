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
import { readEdits } from "./read-edits";

const printJson = (value: object): void => console.log(printable(stringifyJson(value as JsonValue)));

const fieldLines = (shown: ShownArg[] | null): string[] =>
  fieldsOf(shown ?? []).map((field) => `${field.path} = ${describeValue(field)}`);

function editLines({ edits, edited_paths: paths }: ApprovalView): string[] {
  if (!edits) return paths.map((path) => `Edited: ${path}`);
  return edits.map(
    ({ path, before, after }) => `Edited: ${path} from ${stringifyJson(before)} to ${stringifyJson(after)}`,
  );
}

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
    approval.editable_args.length > 0 && `May be edited: ${approval.editable_args.join(", ")}`,
    ...editLines(approval),
    ...fieldLines(context).map((line) => `The agent's context: ${line}`),
    [args, context].some((each) => each?.some(({ masked }) => masked)) && "(credentials masked)",
    approval.justification && `The agent claims: ${approval.justification}`,
    pending && votes.length > 0 && `Votes so far: ${votes.map(({ by }) => describePerson(by)).join(", ")}`,
    `key ${approval.key_name}, held ${approval.created_at}, ${pending ? `expires ${approval.expires_at}` : state}`,
    !pending && inWords(endPhrase(approval)),
    approval.denied_retry?.reason,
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
  options: { reason?: string; edit?: string[]; json?: boolean },
): Promise<void> {
  const id = encodeURIComponent(idOrLink.trim().split("/").at(-1) || "none");
  const body = {
    decision,
    reason: options.reason ?? null,
    ...(options.edit && { edits: readEdits(options.edit) }),
  };
  const approval = await new MemberClient().send<
    ApprovalView & { already_resolved: boolean; edits_applied?: boolean }
  >("PATCH", `firewall/approvals/${id}`, body);
  const { state, tool_name: tool, decided_by: by } = approval;
  const isAsAsked = options.edit ? approval.edits_applied : approval.edited_paths.length === 0;
  if (approval.already_resolved && !(state === decision && isAsAsked)) process.exitCode = 1;
  if (options.json) return printJson(approval);
  const result =
    state === "pending"
      ? `has your vote, and needs ${approval.approvals_required} in all`
      : `${approval.already_resolved ? "was already" : "is"} ${state}${by ? ` by ${inWords(deciderPhrase(by, approval.decided_via))}` : ""}`;
  console.log(printable(`${tool} ${result}.`));
  for (const line of editLines(approval)) console.log(printable(line));
  if (options.edit && !approval.edits_applied) console.log("Your edits were not applied.");
  if (decision === "approved" && isCutCall(approval)) console.log(CUT_WARNING);
}
