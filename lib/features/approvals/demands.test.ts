import { describe, expect, test } from "vitest";
import { demandsCover } from "@/lib/engine/demands-cover";
import { holdTerms } from "@/lib/engine/hold-terms";
import { ruleSchema } from "@/lib/engine/rule-schema";
import { describeRule } from "@/lib/engine/sentence";
import { groupsOf } from "./audience";
import { votedOn } from "./deciders";
import { hasLapsed, mayDecide, reviewOf, votesMeet, whyCannotApprove } from "./demands";

const TEAM = {
  dev: { role: "developer", groups: [] },
  oncall: { role: "developer", groups: ["ops"] },
  fin: { role: "reviewer", groups: ["finance"] },
  lead: { role: "reviewer", groups: ["ops"] },
  both: { role: "reviewer", groups: ["finance", "ops"] },
  viewer: { role: "viewer", groups: ["finance", "ops"] },
};
const names = Object.keys(TEAM);
const member = (name, changes = {}) => ({ email: `${name}@example.com`, ...TEAM[name], ...changes[name] });
const rosterWith = (changes = {}) => new Map(names.map((name, id) => [id, member(name, changes)]));
const vote = (name) => ({
  by: { member_id: names.indexOf(name), email: member(name).email },
  decision: "approved",
  ...(TEAM[name].role === "reviewer" && { as_reviewer: true }),
});

const rule = (fields) => ruleSchema.parse({ verdict: "pending_approval", ...fields });
const termsOf = (rules, byDefault = false) => holdTerms({ showArgs: [] }, rules.map(rule), byDefault, "");
function held(rules, escalatedSeconds = 0, byDefault = false) {
  const { demands, namings, escalation } = termsOf(rules, byDefault);
  const [demandsJson, namingsJson, escalationJson] = [demands, namings, escalation].map((each) =>
    JSON.stringify(each),
  );
  return { demandsJson, namingsJson, escalationJson, escalatedSeconds };
}

const FINANCE = { reviewer_groups: ["finance"] };
const toOps = (after_seconds = 60) => ({ escalation: [{ after_seconds, group: "ops" }] });
const ESCALATING = { ...FINANCE, ...toOps() };

// prettier-ignore
test.each([
  ["a rule that names nobody", held([{}]), "", "dev oncall callback"],
  ["a group", held([FINANCE]), "fin both", "fin both"],
  ["a group and an email", held([{ ...FINANCE, reviewers: ["lead@example.com"] }]), "fin lead both", "fin lead both"],
  ["an unknown group", held([{ reviewer_groups: ["nobody"] }]), "", ""],
  ["a step that has not fired", held([ESCALATING]), "fin both", "fin both"],
  ["a step that has", held([ESCALATING], 60), "fin lead both", "oncall fin lead both"],
  ["a step alone, before it fires", held([toOps()]), "", "dev oncall callback"],
  ["a step alone, after", held([toOps()], 60), "lead both", "dev oncall lead both callback"],
  ["two rules", held([FINANCE, { reviewer_groups: ["ops"] }]), "both", "oncall both"],
  ["a second rule that names nobody", held([FINANCE, {}]), "", ""],
  ["the default verdict as well", held([FINANCE], 0, true), "", ""],
  ["another rule's step", held([FINANCE, toOps()], 60), "both", "both"],
  ["another rule's earlier step to the same group", held([{ ...FINANCE, ...toOps(600) }, toOps()], 60), "both", "both"],
])("who sees and approves under %s", (_name, hold, reviewersWhoSee, approvers) => {
  const review = reviewOf(hold, []);
  expect(names.filter((name) => mayDecide(review, member(name))).join(" ")).toBe(`dev oncall ${reviewersWhoSee}`.trim());
  const mayApprove = (name) => !whyCannotApprove(review, name === "callback" ? null : member(name));
  expect([...names, "callback"].filter(mayApprove).join(" ")).toBe(approvers);
});

// prettier-ignore
test.each([
  ["a reviewer's vote", held([FINANCE]), [FINANCE], ["fin"], true],
  ["a vote that a step allowed", held([ESCALATING], 60), [ESCALATING], ["lead"], true],
  ["that vote, once the step is taken out", held([ESCALATING], 60), [FINANCE], ["lead"], false],
  ["a step added since, which never fired", held([{ ...FINANCE, escalation: [{ after_seconds: 600, group: "finance" }] }], 600), [ESCALATING], ["oncall"], false],
  ["one vote of two after a step", held([ESCALATING], 60), [{ ...ESCALATING, approvals_required: 2 }], ["lead"], false],
  ["two of two", held([ESCALATING], 60), [{ ...ESCALATING, approvals_required: 2 }], ["fin", "lead"], true],
  ["one rule's step for another's demand", held([ESCALATING], 60), [ESCALATING, FINANCE], ["oncall"], false],
  ["a reviewer's vote, where a new rule names nobody", held([FINANCE]), [FINANCE, {}], ["fin"], false],
  ["a reviewer's vote, where the rule now names nobody", held([FINANCE]), [{}], ["fin"], false],
  ["a developer's vote there", held([{ reviewer_groups: ["ops"] }]), [{}], ["oncall"], true],
])("at the claim, %s", (_name, hold, rulesNow, voters, isEnough) => {
  expect(votesMeet(reviewOf(hold, [], termsOf(rulesNow)), voters.map(vote), rosterWith())).toBe(isEnough);
});

test.each([
  ["nothing changes", "fin", {}, false],
  ["a reviewer is made a developer", "fin", { role: "developer" }, false],
  ["a developer is made a reviewer who is named", "oncall", { role: "reviewer" }, false],
  ["a reviewer is made a viewer", "fin", { role: "viewer" }, true],
  ["a reviewer leaves the group", "fin", { groups: [] }, true],
  ["a developer leaves the group", "oncall", { groups: [] }, true],
])("a vote's lapse when %s", (_name, name, change, lapses) => {
  expect(hasLapsed(reviewOf(held([ESCALATING], 60), []), vote(name), rosterWith({ [name]: change }))).toBe(
    lapses,
  );
});

const TWO_RULES = [{ reviewer_groups: ["ops"] }, ESCALATING];
const TWO_OF_ANY = [{ approvals_required: 2, ...toOps() }];

// prettier-ignore
test.each([
  ["a vote that is not yet enough", held(TWO_RULES), "oncall", {}, true],
  ["one that a step has made enough", held(TWO_RULES, 60), "oncall", {}, false],
  ["one that joining a group has made enough", held(TWO_RULES), "oncall", { groups: ["ops", "finance"] }, false],
  ["one of a quorum", held(TWO_OF_ANY, 60), "lead", {}, true],
  ["one that has lapsed, of someone who may vote again", held(TWO_OF_ANY, 60), "lead", { role: "developer", groups: [] }, false],
  ["one that decided the hold", { ...held(TWO_RULES, 60), state: "approved" }, "oncall", {}, true],
])("whether its member is done after %s", (_name, hold, name, change, isDone) => {
  const approval = { state: "pending", ...hold, votes: [vote(name)] };
  expect(votedOn(approval, new Map(), rosterWith({ [name]: change }))(names.indexOf(name))).toBe(isDone);
});

test("a developer is told if those whom a rule names will not answer", () => {
  const why = (rules) => whyCannotApprove(reviewOf(held(rules), []), member("dev"), rosterWith());
  expect(why([FINANCE])).toBe("Only the group finance may approve this call.");
  expect(why([FINANCE, {}])).toContain("Those in the reviewer role cannot see it");
  expect(why([{ reviewer_groups: ["nobody"] }])).toContain("At present no member can.");
  expect(why([{ reviewers: ["oncall@example.com"] }, {}])).not.toContain("cannot see it");
});

test("a hold's groups are those named and those escalated to so far", () => {
  expect([0, 60].map((seconds) => groupsOf(held([ESCALATING], seconds)))).toEqual([
    ["finance"],
    ["finance", "ops"],
  ]);
});

test.each([
  ["naming a group", {}, FINANCE],
  ["dropping one of two groups", { reviewer_groups: ["finance", "ops"] }, FINANCE],
  ["a later step", ESCALATING, { ...FINANCE, ...toOps(600) }],
  ["a group that must now wait", { reviewer_groups: ["finance", "ops"] }, ESCALATING],
  ["dropping a step from a rule that names nobody", toOps(), {}],
])("%s asks for more, and undoing it for less", (_name, lax, strict) => {
  expect(demandsCover([rule(strict)], [rule(lax)])).toBe(true);
  expect(demandsCover([rule(lax)], [rule(strict)])).toBe(false);
});

describe("a rule's fields", () => {
  test("are read as people type them, and are absent when empty", () => {
    const escalation = [
      { after_seconds: 3600, group: "Leads" },
      ...toOps().escalation,
      { after_seconds: 60, group: " OPS" },
    ];
    const typed = rule({
      reviewer_groups: [" Finance\u00a0 Team", "finance team", "\uff26inance team"],
      reviewers: ["a@example.com"],
      approvals_required: 2,
      escalation,
    });
    expect(describeRule(typed)).toBe(
      "Hold calls to any tool, for 2 approvals from a@example.com or the group finance team, escalating to the group ops after 1 min and to the group leads after 1 h.",
    );
    expect(rule(typed)).toEqual(typed);
    expect(JSON.stringify(rule({ reviewer_groups: [], escalation: null }))).toBe(JSON.stringify(rule({})));
    expect(rule({ ...toOps(), allow_grants: true }).allow_grants).toBe(true);
  });

  test.each([
    [{ ...FINANCE, allow_grants: true }, "allow_grants"],
    [{ reviewer_groups: [" "] }, "reviewer_groups.0"],
    [{ reviewer_groups: ["fin\u200bance"] }, "reviewer_groups.0"],
    [{ reviewer_groups: ["finance, legal"] }, "reviewer_groups.0"],
    [{ escalation: [{ after_seconds: 60, group: "leads; directors" }] }, "escalation.0.group"],
    [{ reviewer_groups: Array(21).fill("a") }, "reviewer_groups"],
    [toOps(0), "escalation.0.after_seconds"],
    [{ escalation: [{ after_seconds: 60 }] }, "escalation.0.group"],
  ])("refuse %j", (fields, path) => {
    const { error } = ruleSchema.safeParse({ verdict: "pending_approval", ...fields });
    expect(error?.issues.map((issue) => issue.path.join("."))).toEqual([path]);
  });
});
