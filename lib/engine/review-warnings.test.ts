import { expect, test } from "vitest";
import { reviewWarnings } from "./review-warnings";
import { ruleSchema } from "./rule-schema";

const [ADMIN, DEV, VIEWER, GONE] = ["admin", "dev", "viewer", "gone"].map((name) => `${name}@example.com`);
const members = [ADMIN, DEV, VIEWER].map((email) => ({ email, decides: email !== VIEWER }));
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
])("%s", (_name, fields, owners, expected) => {
  const definition = ruleSchema.parse({ verdict: "pending_approval", ...fields });
  const keys = owners.map((owner_email, index) => ({ name: `k${index}`, owner_email }));
  expect(reviewWarnings([{ id: 7, definition }], { members, keys })).toEqual(
    expected.map((text) => ({ rule_id: 7, kind: "review", message: expect.stringContaining(text) })),
  );
});
