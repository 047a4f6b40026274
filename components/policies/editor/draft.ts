import { same } from "@/components/form/merge";
import type { Submission } from "@/components/form/use-draft";
import { difference } from "@/lib/base/json/difference";
import { isJsonObject, type JsonObject } from "@/lib/base/json/value";
import { issueOf, wording, type Issue } from "@/lib/base/wire/validate";
import { hasDemands } from "@/lib/engine/hold-terms";
import type { AfterEntry } from "@/lib/engine/memory-schema";
import { ruleSchema, type RuleDefinition } from "@/lib/engine/rule-schema";
import type { Schedule } from "@/lib/engine/schedule-schema";
import { readJson } from "../json-text";
import { inFormWords } from "./issue-wording";

/** A limit whose numbers may be still to type. */
export type LimitValues = {
  sum: string | null;
  per: string[];
  window_seconds: number | null;
  above: number | null;
};

/** An escalation step whose time may be still to type. */
export type StepValues = { after_seconds: number | null; group: string };

/** The fields that a rule lacks unless they are set. */
const UNSET = {
  tools: null,
  schedule: null,
  limit: null,
  after: null,
  agent_message: null,
  reviewer_groups: null,
  escalation: null,
  editable_args: null,
};

const ANY_APPROVER = {
  approvals_required: 1,
  reviewers: [],
  reviewer_groups: [],
  escalation: [],
  forbid_self_review: false,
  allow_grants: false,
};
type Approvers = Required<Pick<RuleDefinition, keyof typeof ANY_APPROVER>>;

/** A rule in the shape of its form. */
type FormRule = Omit<RuleDefinition, keyof typeof UNSET | "tool_name_glob"> & {
  /** The glob, or a box for each of several. As one value, two people's edits of it meet as a conflict. */
  tools: string | string[];
  /** The rule has `tools`, and keeps them even if only one is left. */
  listed: boolean;
  schedule: Schedule | null;
  limit: LimitValues | null;
  after: AfterEntry[];
  agent_message: string | null;
  reviewer_groups: string[];
  escalation: StepValues[];
  editable_args: string[];
  /** For any verdict but Hold. The API takes approvers there too, and the form has no boxes for them. */
  unshown_approvers: Approvers;
};

/** What the rule form holds. */
export type RuleValues = FormRule & {
  /** For a new rule: `auto`, or a value of `PositionOptions`. */
  place: string;
  /** Text in the JSON view that is not a rule yet, and the rule that it last was. */
  unread: { text: string; last: FormRule } | null;
};

/** A valid rule, or else what is wrong with it. */
export type Checked = { rule?: RuleDefinition; issues: Issue[] };

export const BLANK_RULE: RuleDefinition = { ...ruleSchema.parse({ verdict: "pending_approval" }), label: "" };

/** A name that the server made up is left empty, so that it follows the verdict and the tool. */
export function withoutDefaultName(rule: RuleDefinition): RuleDefinition {
  return ruleSchema.safeParse({ ...rule, label: "" }).data?.label === rule.label
    ? { ...rule, label: "" }
    : rule;
}

export function formOf({ tool_name_glob: glob, tools, after = [], ...rule }: RuleDefinition): FormRule {
  const { verdict, approvals_required, reviewers, forbid_self_review, allow_grants } = rule;
  const groups = { reviewer_groups: rule.reviewer_groups ?? [], escalation: rule.escalation ?? [] };
  const approvers = { approvals_required, reviewers, ...groups, forbid_self_review, allow_grants };
  return {
    ...UNSET,
    ...rule,
    ...groups,
    tools: tools ?? glob,
    listed: Boolean(tools),
    editable_args: rule.editable_args ?? [],
    after,
    unshown_approvers: verdict === "pending_approval" ? ANY_APPROVER : approvers,
  };
}

export function valuesOf(rule: RuleDefinition): RuleValues {
  return { ...formOf(withoutDefaultName({ ...BLANK_RULE, ...rule })), place: "auto", unread: null };
}

export function asksForReviewers(draft: FormRule): boolean {
  return hasDemands({ ...draft, escalation: undefined });
}

/**
 * Drops what the form keeps for a choice that no longer applies. A limit and earlier calls stay, to be refused:
 * without them, a rule that lets calls through would let them all through.
 */
export function applicable({ place, unread, ...draft }: RuleValues): FormRule {
  return {
    ...draft,
    allow_grants: draft.allow_grants && !asksForReviewers(draft),
    ...(draft.verdict !== "pending_approval" && draft.unshown_approvers),
    editable_args: draft.verdict === "pending_approval" ? draft.editable_args : [],
    sanitize: draft.verdict === "sanitize" ? draft.sanitize : null,
    cap_cost_cents: draft.verdict === "cap_cost" ? draft.cap_cost_cents : null,
  };
}

/** The draft as the API takes it. A box for a tool that was left empty counts for nothing. */
export function fieldsOf(values: RuleValues): JsonObject {
  const { tools, listed, schedule, limit, after, agent_message, unshown_approvers, ...rule } =
    applicable(values);
  const names = [tools].flat().filter(Boolean);
  const isList = names.length > (listed ? 0 : 1);
  const entries = after.map((entry) => ({ ...entry, tools: entry.tools.filter(Boolean) }));
  const { label, priority, enabled, reviewer_groups, escalation, editable_args, ...rest } = rule;
  return {
    label,
    priority,
    enabled,
    tool_name_glob: isList ? "" : (names[0] ?? ""),
    ...(isList && { tools: names }),
    ...rest,
    ...(schedule && { schedule }),
    ...(limit && { limit }),
    ...(entries.length > 0 && { after: entries }),
    ...(agent_message ? { agent_message } : {}),
    ...(reviewer_groups.length > 0 && { reviewer_groups }),
    ...(escalation.length > 0 && { escalation }),
    ...(editable_args.length > 0 && { editable_args }),
  };
}

/** Whether any of these edits is of a field that the verdict has no use for. */
export function dropsEdits({ values, changes }: Submission<RuleValues>): boolean {
  const fields: JsonObject = applicable(values);
  return Object.entries(changes).some(([name, value]) => name in fields && !same(fields[name], value));
}

/** The body of the PUT that turns the stored rule into this one. Null if they are the same. */
export function updateOf(stored: RuleDefinition, rule: RuleDefinition): JsonObject | null {
  const edits = difference(stored, rule);
  // A rule's fields mean something only together, so all must be as they were shown, the absent ones too.
  const { priority, ...shown } = stored;
  return edits && { ...edits.after, expected: { ...UNSET, ...shown, ...edits.before } };
}

function check(fields: JsonObject): Checked {
  const { data, error } = ruleSchema.safeParse(fields, { error: wording });
  return { rule: data, issues: error?.issues.map(issueOf) ?? [] };
}

/** Takes a rule as the API reads or writes it. */
export function checkJson(text: string): Checked {
  const { value, problem } = readJson(text);
  if (!isJsonObject(value)) {
    return {
      issues: [{ field: "unread", message: `This is ${problem ?? "not a rule: paste one JSON object."}` }],
    };
  }
  const { id, policy_id, version, created_at, updated_at, ...fields } = value;
  const { rule, issues } = check(fields);
  return {
    rule,
    issues: issues.map(({ field, message }) => ({
      field: "unread",
      message: field ? `In ${field}: ${message}` : message,
    })),
  };
}

export function checkForm(values: RuleValues): Checked {
  if (values.unread) return checkJson(values.unread.text);
  const fields = fieldsOf(values);
  const { rule, issues } = check(fields);
  return { rule, issues: issues.map((issue) => inFormWords(issue, fields)) };
}
