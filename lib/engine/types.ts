import type Big from "big.js";
import type { JsonObject, JsonValue } from "@/lib/base/json/value";
import type { ClauseResult } from "./clause-schema";
import type { Demand, Naming } from "./demand-schema";
import type { EscalationStep } from "./group-schema";
import type { Limit } from "./memory-schema";
import type { Recalled } from "./recalled-schema";

/** What an agent may be told. It may run the tool on `allow`, `audit` and `sanitize` only. */
export const VERDICTS = ["allow", "audit", "sanitize", "pending_approval", "deny"] as const;
export type Verdict = (typeof VERDICTS)[number];

export const REASON_CODES = [
  "rule_matched",
  "cannot_tell",
  "default_verdict",
  "no_policy",
  "broken_rule",
  "shadow",
  "skill_quarantined",
  "skill_blocked",
  "cost_cap",
  "approved",
  "granted",
  "approval_rejected",
  "approved_with_edits",
  "approval_edited",
  "edits_lack_votes",
] as const;
export type ReasonCode = (typeof REASON_CODES)[number];

export interface Call {
  toolName: string;
  skillName: string | null;
  /** `mcp` for /evaluate and the MCP gateway, `response` for the relay. */
  stage: "mcp" | "response";
  /** A string here is text that does not hold a JSON object. */
  args: JsonValue;
  /** Whoever runs it has a copy of the arguments, so they cannot be sanitised. */
  argsAreFixed?: boolean;
  /** These three and the context are the caller's word. */
  agentId?: string | null;
  agentRunId?: string | null;
  conversationId?: string | null;
  context?: JsonObject | null;
  /** An MCP tool's hints, such as `destructiveHint`. */
  annotations?: JsonObject | null;
}

/** A policy as stored. Rules are checked again when compiled, so that a broken one can deny. */
export interface PolicySource {
  id: number;
  name: string;
  default_verdict: "allow" | "audit" | "deny" | "pending_approval";
  shadow_mode?: boolean;
  show_args: string[];
  rules: { id: number; definition: JsonObject }[];
}

export const SKILL_MODES = ["allow", "quarantine", "block"] as const;
export type SkillMode = (typeof SKILL_MODES)[number];

export interface EarlierCall {
  toolName: string;
  at: Date;
}

/** Names one total of a limit. */
export interface TotalName {
  limit: { source: Limit; identity: string };
  /** These are the call's own values, so store only a keyed hash of them. */
  per: (string | null)[];
}

/** The calls that were let through before the one being judged. */
export interface Memory {
  /** The total in the limit's window, without this call. Null if an unreadable amount has filled it. */
  total(name: TotalName): Big | null;
  /** The latest call in this one's scope that fits the `after` entry. */
  earlier(entry: { identity: string }): EarlierCall | undefined;
}

/** What the gate knows only once the workspace is locked. */
export interface LateFacts {
  /** The run's spend, this call included. */
  spentCents?: number;
  memory?: Memory;
  /** An approval or grant is about to be used, so caps and denying limits count even after the rule that holds. */
  claiming?: boolean;
}

/** What the engine cannot know by itself. */
export interface Facts extends LateFacts {
  /** The workspace's setting for the call's skill. It holds even where no policy is in force. */
  skill?: { mode: SkillMode; showArgs: string[] };
  key?: { id: number; name: string };
  /** Without it, a call that reaches a rule with a schedule is denied. */
  now?: Date;
}

export interface HoldTerms {
  /** The whole line: `Held because policy "P", rule "R" matched: $.connection is "prod"`. */
  heldBecause: string;
  notes: string | null;
  showArgs: string[];
  timeoutSeconds: number | null;
  useSeconds: number | null;
  /** One entry for each hold that fired and asks for more than one decision by anybody. All must be met. */
  demands: Demand[];
  /** Whom each hold that fired names. Empty if one names nobody, as a quarantine and the default verdict do. */
  namings: Naming[];
  /** The steps of every hold that fired, the earliest first. */
  escalation: EscalationStep[];
  /** One rule that allows grants held the call, and all of it could be read. */
  grantable: boolean;
  /** The paths that every hold lets a reviewer change. Absent if there are none. */
  editableArgs?: string[];
}

export interface Explanation {
  reasonCode: ReasonCode;
  /** Quotes the rule's own paths and operands, and at most an argument's type. */
  reason: string;
  policy: { id: number; name: string } | null;
  rule: { id: number; label: string } | null;
  clauses: ClauseResult[];
  /** The arguments to run with: on `sanitize`, and on a hold of a call that a rule also sanitises. */
  sanitized?: JsonValue;
  /** The verdict that shadow mode turned into `audit`. */
  shadowed?: Verdict;
  /** What the rule tells the agent to do instead. */
  agentMessage?: string;
  /** On a hold by `limit` or `after`. */
  recalled?: Recalled;
}

export type Judgement = Explanation &
  ({ verdict: Exclude<Verdict, "pending_approval"> } | { verdict: "pending_approval"; hold: HoldTerms });
