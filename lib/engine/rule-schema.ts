import { z } from "zod";
import { JsonError, parseJson } from "@/lib/base/json/parse";
import { canonicalJson } from "@/lib/base/json/write";
import { argsMatchSchema, storedArgsMatchSchema, type ArgsMatch } from "./args-match-schema";
import { clausesOf } from "./clause-tree";
import { isExclusive, type Naming } from "./demand-schema";
import {
  escalationStepSchema,
  groupNameSchema,
  inFiringOrder,
  MAX_ESCALATION_STEPS,
  MAX_RULE_GROUPS,
} from "./group-schema";
import { editableArgsFaults, editableArgsSchema } from "./editable-paths";
import { afterSchema, limitSchema, storedAfterEntrySchema, storedLimitSchema } from "./memory-schema";
import { sanitizeSchema } from "./sanitize-schema";
import { scheduleSchema, storedScheduleSchema } from "./schedule-schema";
import { storedSanitizeSchema } from "./stored-sanitize";
import { choiceSchema, globSchema, pathSchema, textSchema, toolsSchema } from "./text-schema";
import { describeTools } from "./tools";

export const RULE_VERDICTS = ["allow", "audit", "deny", "pending_approval", "sanitize", "cap_cost"] as const;
export type RuleVerdict = (typeof RULE_VERDICTS)[number];

const STAGES = ["", "mcp", "response"] as const;
const DEFAULT_PRIORITY = 100;
const THIRTY_DAYS = 30 * 86_400;

export const ruleDefinitionSchema = z
  .object({
    label: z.string(),
    priority: z.int().describe("Lower numbers run first."),
    enabled: z.boolean(),
    tool_name_glob: z.string(),
    skill_name_glob: z.string(),
    stage: z.enum(STAGES),
    verdict: z.enum(RULE_VERDICTS),
    args_match: storedArgsMatchSchema,
    sanitize: storedSanitizeSchema.nullable(),
    cap_cost_cents: z.number().nullable(),
    notes: z.string().nullable(),
    show_args: z.array(z.string()),
    timeout_seconds: z.int().nullable(),
    use_seconds: z.int().nullable(),
    approvals_required: z.int(),
    reviewers: z.array(z.string()),
    forbid_self_review: z.boolean(),
    allow_grants: z.boolean(),
    // These are absent unless set, so a rule that has none of them is stored as it always was.
    tools: z.array(z.string()).optional(),
    schedule: storedScheduleSchema.optional(),
    limit: storedLimitSchema.optional(),
    after: z.array(storedAfterEntrySchema).optional(),
    agent_message: z.string().optional(),
    reviewer_groups: z.array(z.string()).optional(),
    escalation: z.array(escalationStepSchema).optional(),
    editable_args: z.array(z.string()).optional(),
  })
  .meta({ id: "RuleDefinition" });
export type RuleDefinition = z.infer<typeof ruleDefinitionSchema>;

export const remembers = ({ limit, after }: RuleDefinition): boolean => Boolean(limit ?? after);

export const showArgsSchema = z.array(pathSchema).max(50);

const secondsSchema = z.int().min(1).max(THIRTY_DAYS);
const emailSchema = textSchema(255).toLowerCase().regex(z.regexes.unicodeEmail, "must be an email address");

/** Fills in no defaults, so that `.partial()` of it describes an update. */
export const ruleFieldsSchema = z.strictObject({
  label: textSchema(255).nullish(),
  priority: z.int32().nullish().meta({ default: DEFAULT_PRIORITY }),
  enabled: z.boolean().nullish().meta({ default: true }),
  tool_name_glob: globSchema.nullish(),
  skill_name_glob: globSchema.nullish(),
  stage: choiceSchema("stage", STAGES).nullish(),
  verdict: choiceSchema("verdict", RULE_VERDICTS),
  args_match: argsMatchSchema.nullish(),
  args_match_json: z.string().trim().nullish(),
  sanitize: sanitizeSchema.nullish(),
  cap_cost_cents: z.number().min(0).max(Number.MAX_SAFE_INTEGER).nullish(),
  notes: textSchema(2000).nullish(),
  show_args: showArgsSchema.nullish(),
  timeout_seconds: secondsSchema.nullish(),
  use_seconds: secondsSchema.nullish(),
  approvals_required: z.int().min(1).max(20).nullish().meta({ default: 1 }),
  reviewers: z.array(emailSchema).max(100).nullish(),
  reviewer_groups: z
    .array(groupNameSchema)
    .max(MAX_RULE_GROUPS)
    .nullish()
    .describe("Groups whose present members count as reviewers."),
  escalation: z
    .array(z.strictObject({ after_seconds: secondsSchema, group: groupNameSchema }))
    .max(MAX_ESCALATION_STEPS)
    .nullish()
    .describe("Groups that are told, and may decide too, if the hold is still pending after that long."),
  forbid_self_review: z.boolean().nullish(),
  allow_grants: z.boolean().nullish(),
  tools: toolsSchema.nullish(),
  schedule: scheduleSchema.nullish(),
  limit: limitSchema.nullish(),
  after: afterSchema.nullish(),
  agent_message: textSchema(500).nullish().describe("Added to the reason that the agent gets."),
  editable_args: editableArgsSchema.nullish(),
});

function readArgsMatch(fields: z.output<typeof ruleFieldsSchema>, context: z.RefinementCtx): ArgsMatch {
  const refuse = (message: string, path: PropertyKey[] = []): void =>
    context.addIssue({ code: "custom", path: ["args_match_json", ...path], message });

  if (!fields.args_match_json) return fields.args_match ?? { clauses: [] };
  try {
    const { data, error } = argsMatchSchema.safeParse(parseJson(fields.args_match_json));
    for (const issue of error?.issues ?? []) refuse(issue.message, issue.path);
    if (data && fields.args_match && canonicalJson(data) !== canonicalJson(fields.args_match)) {
      refuse("differs from args_match: send only one of the two");
    }
    return data ?? z.NEVER;
  } catch (error) {
    if (!(error instanceof JsonError)) throw error;
    refuse(`is not valid JSON: ${error.message}`);
    return z.NEVER;
  }
}

/** A field that belongs to another verdict is refused: its author expects a guard that would not run. */
function readVerdictFields(
  fields: z.output<typeof ruleFieldsSchema>,
  context: z.RefinementCtx,
): Pick<RuleDefinition, "sanitize" | "cap_cost_cents"> {
  const refuse = (field: string, message: string): void =>
    context.addIssue({ code: "custom", path: [field], message });
  const misplaced = (verdict: RuleVerdict): string =>
    `works only with the verdict "${verdict}": change the verdict, or set this to null`;

  const presets = [...new Set(fields.sanitize?.presets)];
  const patterns = [...new Set(fields.sanitize?.patterns)];
  const sanitize = presets.length + patterns.length > 0 ? { presets, patterns } : null;
  if (fields.verdict === "sanitize" && !sanitize) refuse("sanitize", "needs at least one preset or pattern");
  if (fields.verdict !== "sanitize" && sanitize) refuse("sanitize", misplaced("sanitize"));

  const cap = fields.cap_cost_cents ?? null;
  const caps = fields.verdict === "cap_cost";
  if (caps && cap === null) refuse("cap_cost_cents", "needs the most that a run may spend, in cents");
  if (!caps && cap) refuse("cap_cost_cents", misplaced("cap_cost"));
  return { sanitize, cap_cost_cents: caps ? cap : null };
}

function readOptionalFields(
  { tools, schedule, limit, after, agent_message, ...fields }: z.output<typeof ruleFieldsSchema>,
  context: z.RefinementCtx,
): Pick<RuleDefinition, "tools" | "schedule" | "limit" | "after" | "agent_message"> {
  const refuse = (field: string, message: string): void =>
    context.addIssue({ code: "custom", path: [field], message });

  if (tools && fields.tool_name_glob) refuse("tools", "replaces tool_name_glob: give only one of the two");
  if (fields.verdict === "allow" || fields.verdict === "audit") {
    const message = `works only on a rule that stops calls: put such a rule above this one, which would ${fields.verdict} them`;
    if (limit) refuse("limit", message);
    if (after?.length) refuse("after", message);
  }
  return {
    ...(tools && { tools: [...new Set(tools)] }),
    ...(schedule && { schedule }),
    ...(limit && { limit }),
    ...(after?.length ? { after } : {}),
    ...(agent_message ? { agent_message } : {}),
  };
}

function readGroups({
  reviewer_groups: groups,
  escalation,
}: z.output<typeof ruleFieldsSchema>): Omit<Naming, "reviewers"> {
  return {
    ...(groups?.length ? { reviewer_groups: [...new Set(groups)] } : {}),
    ...(escalation?.length ? { escalation: inFiringOrder(escalation) } : {}),
  };
}

function readEditableArgs(
  { editable_args, show_args, approvals_required }: z.output<typeof ruleFieldsSchema>,
  context: z.RefinementCtx,
): Pick<RuleDefinition, "editable_args"> {
  const paths = [...new Set(editable_args)];
  if (paths.length === 0) return {};
  for (const message of editableArgsFaults(paths, show_args ?? [], approvals_required ?? 1))
    context.addIssue({ code: "custom", path: ["editable_args"], message });
  return { editable_args: paths };
}

export const ruleSchema = ruleFieldsSchema.transform((fields, context): RuleDefinition => {
  const reviewers = [...new Set(fields.reviewers)];
  const approvalsRequired = fields.approvals_required ?? 1;
  const groups = readGroups(fields);
  const hasGroups = Boolean(groups.reviewer_groups ?? groups.escalation);
  if (!hasGroups && reviewers.length > 0 && reviewers.length < approvalsRequired) {
    const message = `needs ${approvalsRequired} approvals from ${reviewers.length} listed: add reviewers or lower it`;
    context.addIssue({ code: "custom", path: ["approvals_required"], message });
  }
  if (
    fields.allow_grants &&
    (approvalsRequired > 1 || isExclusive({ reviewers, ...groups }) || fields.forbid_self_review)
  ) {
    const message =
      "would let calls skip approvals_required, reviewers, reviewer_groups or forbid_self_review: choose it or them";
    context.addIssue({ code: "custom", path: ["allow_grants"], message });
  }
  const argsMatch = readArgsMatch(fields, context);
  const usesRisk =
    context.issues.length === 0 && clausesOf(argsMatch.clauses).some(({ op }) => op === "risk");
  if (usesRisk && (fields.verdict === "allow" || fields.verdict === "audit")) {
    const message = `"risk" works only in a rule that stops calls, because its lists cannot be complete`;
    context.addIssue({ code: "custom", path: ["args_match"], message });
  }
  const action = fields.verdict === "pending_approval" ? "hold" : fields.verdict;
  const tools = fields.tools ? describeTools({ tools: fields.tools }) : fields.tool_name_glob;
  return {
    label: fields.label || `${action} ${tools || "*"}`.slice(0, 255).trim().toWellFormed(),
    priority: fields.priority ?? DEFAULT_PRIORITY,
    enabled: fields.enabled ?? true,
    tool_name_glob: fields.tool_name_glob ?? "",
    skill_name_glob: fields.skill_name_glob ?? "",
    stage: fields.stage ?? "",
    verdict: fields.verdict,
    args_match: argsMatch,
    ...readVerdictFields(fields, context),
    notes: fields.notes || null,
    show_args: [...new Set(fields.show_args)],
    timeout_seconds: fields.timeout_seconds ?? null,
    use_seconds: fields.use_seconds ?? null,
    approvals_required: approvalsRequired,
    reviewers,
    forbid_self_review: fields.forbid_self_review ?? false,
    allow_grants: fields.allow_grants ?? false,
    ...readOptionalFields(fields, context),
    ...groups,
    ...readEditableArgs(fields, context),
  };
});
