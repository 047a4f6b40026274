import { expect, test } from "vitest";
import { reviewWarnings } from "./review-warnings";
import { ruleSchema } from "./rule-schema";
import { ruleWarnings } from "./warnings";

const [ADMIN, DEV, VIEWER, LEAD, GONE] = ["admin", "dev", "viewer", "lead", "gone"].map(
  (name) => `${name}@example.com`,
);
const members = [ADMIN, DEV, VIEWER, LEAD].map((email) => ({
  email,
  decides: email !== VIEWER,
  onlyIfNamed: email === LEAD,
}));
const groups = Object.entries({ finance: [LEAD, VIEWER], ops: [DEV], readers: [VIEWER], empty: [] }).map(
  ([name, members]) => ({ name, members }),
);
const to = (group, after_seconds = 60) => ({ escalation: [{ after_seconds, group }] });
const TWO_OF_FINANCE = { reviewer_groups: ["finance"], approvals_required: 2 };
const NO_SELF = { forbid_self_review: true };
const NEEDS_OWNER = "Holds from the key k1 can never be approved";

test.each<[string, object, (string | null)[], string[]]>([
  ["a plain hold", {}, [null], []],
  ["a quorum of everyone", { approvals_required: 2 }, [DEV], []],
  [
    "a quorum that counts on a viewer",
    { approvals_required: 3 },
    [],
    ["need 3 approvals, and only 2 members"],
  ],
  ["a rule that is off", { approvals_required: 3, enabled: false }, [], []],
  ["a rule that holds nothing", { approvals_required: 3, verdict: "deny" }, [], []],
  ["a reviewer in capitals", { reviewers: [" Dev@Example.com"] }, [], []],
  ["a spare reviewer who left", { reviewers: [DEV, GONE] }, [], [`${GONE} is not a member.`]],
  [
    "no reviewer who can approve",
    { reviewers: [VIEWER, GONE] },
    [],
    ["need 1 approval, and no member", `${GONE} is not a member`, `${VIEWER} is a viewer`],
  ],
  ["an owner who is not needed", NO_SELF, [DEV], []],
  ["an owner needed for the quorum", { ...NO_SELF, approvals_required: 2 }, [VIEWER, DEV], [NEEDS_OWNER]],
  ["an owner who is the only reviewer", { ...NO_SELF, reviewers: [DEV] }, [ADMIN, DEV], [NEEDS_OWNER]],
  ["too few, whoever owns the key", { ...NO_SELF, approvals_required: 3 }, [DEV], ["Its holds can never"]],
  ["one key with no owner", NO_SELF, [DEV, null], ["does nothing for the key k1:"]],
  ["many keys with no owner", NO_SELF, Array(6).fill(null), ["the keys k0, k1, k2 and 3 more:"]],
  ["no keys yet", NO_SELF, [], []],
  ["a group as it is typed", { reviewer_groups: [" Finance "] }, [], []],
  [
    "an unknown group",
    { reviewer_groups: ["fnance"] },
    [],
    ["and no member", "The group fnance does not exist."],
  ],
  [
    "spare groups of nobody",
    { reviewer_groups: ["ops", "empty", "readers"] },
    [],
    ["The groups empty and readers have no member who can"],
  ],
  [
    "a quorum above its group",
    TWO_OF_FINANCE,
    [],
    ["never be approved: they need 2 approvals, and only 1 member"],
  ],
  ["one person named twice", { ...TWO_OF_FINANCE, reviewers: [LEAD] }, [], ["and only 1 member"]],
  [
    "a quorum that waits for a step",
    { ...TWO_OF_FINANCE, ...to("ops") },
    [],
    ["must wait for an escalation"],
  ],
  [
    "a reviewer whom a step lets in",
    { approvals_required: 3, ...to("finance") },
    [],
    ["only 2 members can approve before it"],
  ],
  ["a step to an unknown group", to("opps"), [], ["The group opps does not exist."]],
  [
    "a step at the workspace's timeout",
    { ...TWO_OF_FINANCE, ...to("ops", 3600) },
    [],
    ["can never be approved", "never happens"],
  ],
  ["a step within the rule's own timeout", { ...to("ops", 3600), timeout_seconds: 7200 }, [], []],
])("%s", (_name, fields, owners, expected) => {
  const definition = ruleSchema.parse({ verdict: "pending_approval", ...fields });
  const keys = owners.map((owner_email, index) => ({ name: `k${index}`, owner_email }));
  expect(
    reviewWarnings([{ id: 7, definition }], { members, groups, keys, timeoutSeconds: 3600 }),
  ).toMatchObject(
    expected.map((text) => ({ rule_id: 7, kind: "review", message: expect.stringContaining(text) })),
  );
});

test("a step after the rule's own timeout is warned about without a workspace", () => {
  const definition = ruleSchema.parse({
    verdict: "pending_approval",
    timeout_seconds: 600,
    ...to("ops", 900),
  });
  expect(ruleWarnings([{ id: 7, definition }], [])).toMatchObject([
    { message: "The escalation to the group ops after 15 min never happens: the hold expires after 10 min." },
  ]);
});
