import { LRUCache } from "lru-cache";
import { isJsonObject } from "@/lib/base/json/value";
import { compileClause, type CompiledClause } from "./clause";
import { compileGlob, isLiteralGlob, type NameTest } from "./glob";
import { runOrder, STOPS } from "./rule-order";
import { ruleSchema, type RuleDefinition } from "./rule-schema";
import { compileRedaction, type Redaction } from "./sanitize";
import type { PolicySource } from "./types";

export type DefaultVerdict = PolicySource["default_verdict"];
const DEFAULT_VERDICTS: DefaultVerdict[] = ["allow", "audit", "deny", "pending_approval"];

export interface CompiledRule {
  id: number;
  definition: RuleDefinition;
  /** The stored rule did not compile, and this denies in its place. */
  broken: boolean;
  stops: boolean;
  /** Null for a rule that names no skill. */
  matchesSkill: NameTest | null;
  clauses: CompiledClause[];
  /** Null for a rule that does not sanitise. */
  redaction: Redaction | null;
}

export interface CompiledPolicy {
  id: number;
  name: string;
  defaultVerdict: DefaultVerdict;
  shadowMode: boolean;
  showArgs: string[];
  /** Whether a verdict can depend on `Facts.spentCents`. */
  hasCaps: boolean;
  /** Every rule, the disabled too, in the order they run. */
  rules: CompiledRule[];
  /** The enabled rules whose glob matches the name, in the order they run. */
  rulesFor(toolName: string): CompiledRule[];
}

type StoredRule = PolicySource["rules"][number];

function build(id: number, definition: RuleDefinition, broken: boolean): CompiledRule {
  const stops = STOPS[definition.verdict];
  const matchesSkill = definition.skill_name_glob ? compileGlob(definition.skill_name_glob) : null;
  const clauses = definition.args_match.clauses.map((clause) => compileClause(clause, stops));
  const redaction = definition.sanitize && compileRedaction(definition.sanitize);
  return { id, definition, broken, stops, matchesSkill, clauses, redaction };
}

/** Keeps what is still readable of a rule's place and reach, and assumes the widest for the rest. */
function standIn({ id, definition }: StoredRule): RuleDefinition {
  const { label, priority, enabled, tool_name_glob: glob } = isJsonObject(definition) ? definition : {};
  return {
    ...ruleSchema.parse({ verdict: "deny" }),
    label: typeof label === "string" ? label : `#${id}`,
    priority: typeof priority === "number" ? priority : Number.MIN_SAFE_INTEGER,
    enabled: enabled !== false,
    tool_name_glob: typeof glob === "string" ? glob.trim() : "",
  };
}

export function compileRule(stored: StoredRule): CompiledRule {
  try {
    return build(stored.id, ruleSchema.parse(stored.definition), false);
  } catch {
    return build(stored.id, standIn(stored), true);
  }
}

function indexByTool(rules: CompiledRule[]): CompiledPolicy["rulesFor"] {
  const literal = new Map<string, CompiledRule[]>();
  const starred: { rule: CompiledRule; matches: NameTest }[] = [];
  for (const rule of rules) {
    const glob = rule.definition.tool_name_glob;
    if (!isLiteralGlob(glob)) starred.push({ rule, matches: compileGlob(glob) });
    else if (!literal.get(glob)?.push(rule)) literal.set(glob, [rule]);
  }

  // Agents choose the names, so the cache is bounded: by names, and by the rules listed under them.
  const cache = new LRUCache<string, CompiledRule[]>({
    maxSize: 200_000,
    sizeCalculation: (found) => 50 + found.length,
  });
  return (toolName) => {
    let found = cache.get(toolName);
    if (!found) {
      const matching = starred.filter(({ matches }) => matches(toolName)).map(({ rule }) => rule);
      found = matching.concat(literal.get(toolName) ?? []).sort(runOrder);
      cache.set(toolName, found);
    }
    return found;
  };
}

/** Never throws: a rule that does not compile denies the calls that its glob matches. */
export function compile(source: PolicySource, compiled = source.rules.map(compileRule)): CompiledPolicy {
  const rules = compiled.toSorted(runOrder);
  const enabled = rules.filter((rule) => rule.definition.enabled);
  return {
    id: source.id,
    name: source.name,
    defaultVerdict: DEFAULT_VERDICTS.includes(source.default_verdict) ? source.default_verdict : "deny",
    shadowMode: source.shadow_mode ?? false,
    showArgs: source.show_args,
    hasCaps: enabled.some((rule) => rule.definition.verdict === "cap_cost"),
    rules,
    rulesFor: indexByTool(enabled),
  };
}
