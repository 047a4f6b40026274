import { expect, test } from "vitest";
import { planStep } from "./plan-step";
import { RelatedApprovals } from "./related-approvals";

const NOW = new Date("2030-01-01T12:00:00Z");
const inSeconds = (seconds) => new Date(NOW.getTime() + seconds * 1000);
const CALL = { keyId: 1, toolName: "db.write", skillName: null, argsHash: "abc" };
const TWO = { approvals_required: 2, reviewers: [], forbid_self_review: false };
const NOT_OWNER = { approvals_required: 1, reviewers: [], forbid_self_review: true };
const vote = (email) => ({ by: { email }, decision: "approved" });

const pending = (fields = {}) => ({
  ...CALL,
  id: "pending",
  state: "pending",
  matchKey: "repeat",
  expiresAt: inSeconds(60),
  demandsJson: "[]",
  editedJson: null,
  votes: [],
  ...fields,
});
const approved = (fields = {}) =>
  pending({ id: "approved", state: "approved", useBy: inSeconds(60), votes: [vote("ann")], ...fields });
const edited = (fields = {}) => approved({ id: "edited", editedJson: '["$.n"]', ...fields });
const EDITS = { approvalId: "edited", change: { edits: [] } };
const used = approved({ id: "used", claimedAt: inSeconds(-1) });
const rejected = (secondsAgo) =>
  pending({ id: "rejected", state: "rejected", matchKey: "rejection", endsAt: inSeconds(-secondsAgo) });

/** `named` are in the retry header, and `stored` are only in the database. */
function plan({
  verdict = "pending_approval",
  demands = [],
  namings = [],
  named = [],
  stored = [],
  edits = null,
  ...context
}) {
  const related = new RelatedApprovals();
  for (const approval of [...stored, ...named]) related.add(approval);
  const judged = {
    identity: CALL,
    judgement: { verdict, hold: { demands, namings, grantable: true } },
    edited: edits,
    matchKeys: { repeat: "repeat", rejection: "rejection" },
  };
  const defaults = { now: NOW, cooldownSeconds: 300, claimRepeats: false, ownerEmail: null };
  const step = planStep(judged as never, { related, named, later: [], ...defaults, ...context });
  const after = step.previousApprovalId && `after ${step.previousApprovalId}`;
  const noGrant = step.action === "hold" && !step.terms.grantable && "without a grant";
  return [step.action, step.approval?.id, after, noGrant].filter(Boolean).join(" ");
}

test.each([
  ["a new call is held", {}, "hold"],
  ["an allowed call passes", { verdict: "allow" }, "pass"],
  ["a deny beats an approval", { verdict: "deny", named: [approved()] }, "deny"],

  ["a repeat joins its pending hold", { stored: [pending()] }, "wait pending"],
  ["so does an early retry", { named: [pending({ matchKey: "other" })] }, "wait pending"],
  ["but not one that is overdue", { stored: [pending({ expiresAt: NOW })] }, "hold"],
  ["nor one that asks for less than the rule now does", { demands: [TWO], stored: [pending()] }, "hold"],
  [
    "one that asks for more will do",
    { stored: [pending({ demandsJson: JSON.stringify([TWO]) })] },
    "wait pending",
  ],

  ["a retry claims its approval", { named: [approved()] }, "claim approved"],
  ["even if the rule is gone", { verdict: "allow", named: [approved()] }, "claim approved"],
  ["a repeat without the header is only told of it", { stored: [approved()] }, "wait approved"],
  ["unless its caller cannot send headers", { stored: [approved()], claimRepeats: true }, "claim approved"],
  [
    "of two approvals, the call's own comes first",
    { named: [approved({ id: "twin", matchKey: "other" }), approved()] },
    "claim approved",
  ],

  ["a replay is held again, with a warning", { named: [used] }, "hold after used"],
  ["a replay that joins a hold warns too", { named: [used], stored: [pending()] }, "wait pending after used"],
  ["an approval lapses", { named: [approved({ useBy: NOW })] }, "hold"],
  ["a withdrawn approval opens nothing", { named: [approved({ endedReason: "withdrawn" })] }, "hold"],
  ["nor does an unknown state", { named: [approved({ state: "escalated" })] }, "hold"],
  ...[{ keyId: 2 }, { toolName: "db.drop" }, { skillName: "web" }, { argsHash: "abd" }].map((change) => [
    `nor one for another ${Object.keys(change)}`,
    { named: [approved({ ...change, matchKey: "other" })] },
    "hold",
  ]),

  ["a rule that now asks for two holds again", { demands: [TWO], named: [approved()] }, "hold"],
  [
    "unless two approved",
    { demands: [TWO], named: [approved({ votes: [vote("ann"), vote("bo")] })] },
    "claim approved",
  ],
  [
    "the vote of the key's new owner does not count",
    { demands: [NOT_OWNER], ownerEmail: "ann", named: [approved()] },
    "hold",
  ],

  ["a retry of a rejected call is refused", { named: [rejected(9999)] }, "refuse rejected"],
  ["even if the rule is gone", { verdict: "allow", named: [rejected(1)] }, "refuse rejected"],
  ["a repeat is refused during the cooldown", { stored: [rejected(299)] }, "refuse rejected"],
  ["and held after it", { stored: [rejected(300)] }, "hold"],
  [
    "a cooldown does not stop what the policy now allows",
    { verdict: "allow", stored: [rejected(1)] },
    "pass",
  ],

  ["an edited call claims its approval", { named: [edited()], edits: EDITS }, "claim edited"],
  ["also as a repeat", { stored: [edited()], claimRepeats: true, edits: EDITS }, "claim edited"],
  ["unless it is denied", { verdict: "deny", named: [edited()], edits: EDITS }, "withhold edited"],
  ["or needs more votes", { demands: [TWO], named: [edited()], edits: EDITS }, "withhold edited"],
  ["or its edits are lost", { named: [edited()], edits: { ...EDITS, change: null } }, "withhold edited"],
  ...["pending_approval", "allow", "audit", "sanitize"].flatMap((verdict) => [
    [`the original cannot claim it on ${verdict}`, { verdict, named: [edited()] }, "withhold edited"],
    [`nor repeat it on ${verdict}`, { verdict, stored: [edited()], claimRepeats: true }, "withhold edited"],
  ]),
  ["a repeat is told of an edited approval", { stored: [edited()] }, "wait edited"],
  ["a replay of one is held", { named: [edited({ claimedAt: NOW })] }, "hold after edited without a grant"],
  [
    "or refused if nothing holds it",
    { verdict: "allow", named: [edited({ claimedAt: NOW })] },
    "withhold edited after edited",
  ],
  [
    "as after a restore",
    { verdict: "allow", named: [edited({ endedReason: "restored" })] },
    "withhold edited",
  ],
] as [string, object, string][])("%s", (_name, given, expected) => {
  expect(plan(given)).toBe(expected);
});
