import { durationInWords } from "@/components/form/duration-field";
import { sentenceOf } from "@/components/form/issues";
import type { JsonObject } from "@/lib/base/json/value";
import type { Issue } from "@/lib/base/wire/validate";
import type { Clause } from "@/lib/engine/clause-schema";
import { valueAt } from "@/lib/engine/path";
import type { RuleWarning } from "@/lib/engine/warnings";
import { fieldName, valueInWords } from "../wording";

const IN_CLAUSE = /^(.*clauses\[\d+\](?:\.(?:any|all)\[\d+\])*)\.(path|value)$/;

/** By field, for a box that was left empty. */
const WHEN_EMPTY: Record<string, string> = {
  "limit.sum": "name the argument to add up",
  "limit.above": "give the most that may be let through, as a number without commas",
  "limit.window_seconds": "give the time that the total covers",
  "schedule.from": "give the time at which the hours begin",
  "schedule.to": "give the time at which the hours end",
  "schedule.time_zone": "name a time zone, such as Europe/Berlin",
};

function stepsOf(field: string): (string | number)[] {
  return (field.match(/\w+/g) ?? []).map((step) => (/^\d/.test(step) ? Number(step) : step));
}

function aboutClause(clause: Clause, part: string | undefined, message: string): string {
  if (part === "path") return clause.path ? message : "name an argument";
  if (clause.value === null) return clause.op === "sql" ? "tick at least one kind of SQL" : "give a value";
  return message.replace(`"${clause.op}"`, "this test");
}

/** The schema speaks of the API's fields and operators, and the form of conditions and values. */
export function inFormWords(issue: Issue, fields: JsonObject): Issue {
  const { field, message } = issue;
  const typed = valueAt(fields, stepsOf(field));
  const [, clause, part] = IN_CLAUSE.exec(field) ?? [];
  if (clause)
    return { field, message: aboutClause(valueAt(fields, stepsOf(clause)) as Clause, part, message) };
  if (field === "tool_name_glob") return { field: "tools", message };
  if (field.startsWith("reviewers[")) return { field, message: `“${String(typed)}” is not an email address` };
  if (field === "editable_args") {
    const inWords = message.replace("add it to show_args", "show it to reviewers too");
    return { field, message: inWords.replace("approvals_required above 1", "several approvals") };
  }
  if (/^escalation\[\d+\]\./.test(field) && (typed === null || typed === ""))
    return { field, message: field.endsWith("group") ? "name a group" : "give the time to wait" };
  if (/(tools|per|reviewer_groups|editable_args)\[\d+\]$/.test(field))
    return { field, message: `“${String(typed)}” ${message}` };
  if (field === "limit" || field === "after") {
    const isPassing = fields.verdict === "allow" || fields.verdict === "audit";
    if (isPassing)
      return {
        field,
        message: "this works only on a rule that stops calls. Remove it, or choose Hold or Deny",
      };
  }
  const empty = WHEN_EMPTY[field];
  if (empty && (typed === null || typed === "")) return { field, message: empty };
  if (field === "schedule.to")
    return { field, message: "must differ from the time at which the hours begin" };
  return issue;
}

/** Such as `Condition 2.1` or `Earlier call 1, condition 2`. */
function placeOf(field: string): string {
  const [name = "", ...steps] = stepsOf(field);
  const numbers = steps.flatMap((step) => (typeof step === "number" ? step + 1 : []));
  if (name === "args_match" && numbers.length > 0) return `Condition ${numbers.join(".")}`;
  if (name === "escalation" && numbers.length > 0) return `Escalation ${numbers[0]}`;
  if (name !== "after" || numbers.length === 0) return fieldName(String(name));
  const [entry, ...inner] = numbers;
  return `Earlier call ${entry}${steps[1] === "args_match" && inner.length > 0 ? `, condition ${inner.join(".")}` : ""}`;
}

/** An issue with the name of its place, for showing away from its field. */
export function describeIssue(issue: Issue): string {
  const { field } = issue;
  if (field === "unread") return sentenceOf(issue);
  const inUnits = (bound: number): string =>
    /\.(window|after)_seconds$/.test(field) ? durationInWords(bound) : valueInWords(field, bound);
  return sentenceOf(issue, inUnits).replace(/^./, (first) => `${placeOf(field)}: ${first.toLowerCase()}`);
}

/** Advice that is worded for a policy file, and the way to follow it in the form. */
const IN_THE_FORM: [advice: string, how: string][] = [
  ["List each name in tools", "In the form, “Add tool” gives each name a box."],
  ['"of: length"', "In the form, choose a test that begins “has a length”."],
];

export function withFormAdvice(warning: RuleWarning): RuleWarning {
  const [, how] = IN_THE_FORM.find(([advice]) => warning.message.includes(advice)) ?? [];
  return how && warning.kind === "misspelled"
    ? { ...warning, message: `${warning.message} ${how}` }
    : warning;
}
