import { hashJson } from "@/lib/base/json/hash";
import { groupsNamed } from "@/lib/engine/demand-schema";
import type { SkillMode } from "@/lib/engine/types";
import { policyInForce } from "../in-force";
import type { Configuration } from "./configuration";
import { ruleLosses } from "./rule-losses";
import type { Loss, Weakening } from "./schema";
import { shiftsOf } from "./shifts";
import { uncountedLosses } from "./uncounted";
import { sampleOf } from "./view";
import { budget, TooMuchWork } from "./work";

/** A fraction of a second, during which the workspace is locked. */
const RULE_WORK = 30_000_000;
const NONE = sampleOf([]);

function loss(kind: Loss["kind"], summary: string, causes: string[], keys: string[] = []): Loss {
  return { kind, summary, causes: sampleOf(causes), rules: NONE, tools: NONE, keys: sampleOf(keys) };
}

const MODE_STRICTNESS: Record<SkillMode, number> = { allow: 0, quarantine: 1, block: 2 };

function skillLosses(before: Configuration, after: Configuration): Loss[] {
  return [...before.policies.skills].flatMap(([name, { mode: was }]) => {
    const mode = after.policies.skills.get(name)?.mode ?? "allow";
    if (MODE_STRICTNESS[mode] >= MODE_STRICTNESS[was]) return [];
    const summary = `Calls from the skill "${name}" would no longer be ${was === "block" ? "blocked" : "quarantined"}`;
    const cause = mode === "allow" ? "The rules alone would judge them." : "A reviewer could approve them.";
    return loss("skill", summary, [cause]);
  });
}

function ownerLosses(before: Configuration, after: Configuration): Loss[] {
  const formerOwners = new Map(before.keys.map(({ id, ownerEmail }) => [id, ownerEmail]));
  return after.keys.flatMap(({ id, name, policyId, ownerEmail, live }) => {
    const former = formerOwners.get(id);
    if (!live || !former || former === ownerEmail) return [];
    const rules = policyInForce(after.policies, policyId)?.compiled().rules ?? [];
    if (!rules.some(({ definition }) => definition.enabled && definition.forbid_self_review)) return [];
    const cause = "A rule forbids a key's owner to approve its calls, and they would no longer be the owner.";
    return loss("owner", `${former} could approve this key's calls`, [cause], [name]);
  });
}

function groupLosses(before: Configuration, after: Configuration): Loss[] {
  const formerGroups = new Map(before.memberships.map(({ email, groups }) => [email, groups]));
  const joined = after.memberships.flatMap(({ email, groups }) =>
    groups.filter((group) => !formerGroups.get(email)?.includes(group)).map((group) => ({ email, group })),
  );
  if (joined.length === 0) return [];
  const named = new Set(
    [...after.policies.enabled.values()]
      .flatMap((policy) => policy.compiled().rules)
      .flatMap(({ definition: rule }) =>
        rule.enabled && rule.verdict === "pending_approval" ? groupsNamed(rule) : [],
      ),
  );
  return [...named].flatMap((name) => {
    const causes = joined
      .flatMap(({ email, group }) => (group === name ? `${email} would join it.` : []))
      .sort();
    return causes.length > 0
      ? loss("review", `More people could approve the holds that name the group ${name}`, causes)
      : [];
  });
}

function priceLosses(before: Configuration, after: Configuration): Loss[] {
  const capped = after.keys.filter(
    ({ live, policyId }) => live && policyInForce(after.policies, policyId)?.compiled().hasCaps,
  );
  if (capped.length === 0) return [];
  return after.upstreams.flatMap(({ id, name, prices }) => {
    const former = before.upstreams.find((upstream) => upstream.id === id)?.prices ?? [];
    const causes = former.flatMap((was) => {
      const price = prices.find(({ model }) => model === was.model);
      if (!price) return `The price of ${was.model} is removed.`;
      const lower =
        price.input_cents_per_million < was.input_cents_per_million ||
        price.output_cents_per_million < was.output_cents_per_million;
      return lower ? `The price of ${was.model} is lower.` : [];
    });
    const summary = `Answers from "${name}" would count for less against cost caps`;
    return causes.length > 0
      ? loss(
          "price",
          summary,
          causes,
          capped.map((key) => key.name),
        )
      : [];
  });
}

function callbackLosses(before: Configuration, after: Configuration): Loss[] {
  if (before.callbacks || !after.callbacks) return [];
  const cause =
    "Whoever has the webhook's secret could approve any hold that asks for no particular reviewers.";
  return [loss("callbacks", "Holds could be approved by callback, with no member signing in", [cause])];
}

function boundedRuleLosses(
  before: Configuration,
  after: Configuration,
  tools: string[],
): ReturnType<typeof ruleLosses> {
  try {
    const [shifts, spend] = [shiftsOf(before, after), budget(RULE_WORK)];
    const { losses, basis } = ruleLosses(shifts, tools, spend);
    const uncounted = uncountedLosses(shifts, after, spend);
    return { losses: [...losses, ...uncounted], basis: hashJson([basis, uncounted]) };
  } catch (error) {
    if (!(error instanceof TooMuchWork)) throw error;
    const cause = "There are too many rules to compare. Try the calls that matter in the tester.";
    return { losses: [loss("unknown", "More calls could get through", [cause])], basis: "unknown" };
  }
}

/** What gets through after a change that did not before. Null if it only tightens, or changes no verdict. */
export function compare(before: Configuration, after: Configuration, toolsSeen: string[]): Weakening | null {
  const ofRules = boundedRuleLosses(before, after, toolsSeen);
  const others = [skillLosses, ownerLosses, groupLosses, priceLosses, callbackLosses].flatMap((find) =>
    find(before, after),
  );
  const losses = [...ofRules.losses, ...others];
  return losses.length > 0 ? { losses, digest: hashJson([ofRules.basis, others]) } : null;
}
