// What every SDK must do, as data. Arguments are JSON text, so that each language reads their digits itself.

export interface Step {
  /** Default: call a guarded function. After `submit` or `claim`, a permit is used to run the tool. */
  via?: "submit" | "claim";
  tool: string;
  args: string;
  /** By their JavaScript names. */
  options?: object;
  /** Passes the scenario's first hold to `claim`, or else as `resume`. */
  withHold?: true;
  throwIn?: "tool" | "onHold" | "onEdit";
  /** What the reviewer does to the first hold, before the step or while it waits. */
  before?: "approve" | "reject" | "edit";
  meanwhile?: "approve" | "reject" | "edit";
  /** Part of the note that `onEdit` is given, once. Without it, `onEdit` must not be called. */
  note?: string;
  /** The arguments that the tool runs with, once. Without it, the tool must not run. */
  runs?: string;
  /** The error's class. `OwnError` is the one that `throwIn` throws. */
  error?: string;
  /** Part of the refusal's text for a model. */
  says?: string;
  /** How often `onHold` is called. Default: never. */
  holds?: number;
  /** Fields of the first hold's approval afterwards. */
  approval?: object;
  /** How many holds are open afterwards. */
  pending?: number;
}

const when = (path: string, value: unknown, on?: string) => ({ clauses: [{ on, path, op: "eq", value }] });

export const RULES = [
  { tools: ["drop"], verdict: "deny", agent_message: "Write a migration." },
  { tools: ["pay"], verdict: "pending_approval", agent_message: "Name the ticket." },
  { tools: ["refund"], verdict: "pending_approval", show_args: ["$"], editable_args: ["$.amount"] },
  { tools: ["quick"], verdict: "pending_approval", timeout_seconds: 1 },
  { tools: ["mail"], verdict: "sanitize", sanitize: { presets: ["email"] } },
  { tools: ["hinted"], verdict: "deny", args_match: when("$.annotations.destructiveHint", true, "call") },
];

const EXACT = '{"id":9007199254740993,"sum":0.1000000000000000000001,"note":"é😀","tags":[true,null]}';
const pay = { tool: "pay", args: EXACT };
const ask = { ...pay, via: "submit", holds: 1 } as const;
const claim = { ...pay, via: "claim", withHold: true } as const;
const succeeded = { outcome: { status: "succeeded" } };

/** What the reviewer's "edit" sends. */
export const EDITS = { "$.amount": 49.5 };
const refund = { tool: "refund", args: '{"id":9007199254740993,"amount":250}' };
const edited = { runs: '{"id":9007199254740993,"amount":49.5}', note: "49.5" };
const ACCEPTS = { acceptsEdits: true };

export const SCENARIOS: Record<string, Step[]> = {
  "verdicts that need no reviewer": [
    { tool: "read", args: EXACT, runs: EXACT },
    { tool: "read", args: "{}", via: "submit", runs: "{}" },
    { tool: "drop", args: "{}", error: "DeniedError", says: "Write a migration. Unless that says" },
    { tool: "drop", args: "{}", via: "submit", error: "DeniedError" },
    { tool: "hinted", args: "{}", options: { annotations: { destructiveHint: true } }, error: "DeniedError" },
    {
      tool: "mail",
      args: '{"to":["a@example.com"],"id":9007199254740993,"sum":0.1000000000000000000001}',
      runs: '{"to":["[redacted:email]"],"id":9007199254740993,"sum":0.1000000000000000000001}',
    },
  ],
  "bad requests": [
    { ...pay, options: { key: "made-up" }, error: "RequestError" },
    { ...pay, options: { key: " " }, error: "RequestError", says: "Set HOLDPOINT_KEY" },
    { ...pay, options: { url: "127.0.0.1" }, error: "RequestError", says: "HOLDPOINT_URL must be" },
    { ...pay, options: { deadlineMs: 0 }, error: "RequestError", says: "above 0" },
    { ...pay, options: { callContext: ["prod"] }, error: "RequestError" },
    { ...pay, options: { callContext: { note: "x".repeat(4096) } }, error: "RequestError", says: "4096" },
    { ...pay, options: { resume: "0".repeat(24) }, error: "RequestError", pending: 0 },
  ],
  "an approved call runs once, and says where it came from": [
    {
      ...pay,
      options: {
        conversationId: "c",
        runId: "r",
        agentId: "a",
        skill: "s",
        costCents: 2,
        justification: "Asked for.",
        callContext: { user: "u" },
      },
      meanwhile: "approve",
      holds: 1,
      runs: EXACT,
      approval: {
        ...succeeded,
        conversation_id: "c",
        agent_run_id: "r",
        agent_id: "a",
        skill_name: "s",
        justification: "Asked for.",
        shown_context: [{ json: '{"user":"u"}' }],
      },
    },
    { ...pay, withHold: true, error: "AlreadyClaimedError", pending: 0 },
  ],
  "a tool's failure is reported by its kind alone": [
    {
      ...pay,
      throwIn: "tool",
      meanwhile: "approve",
      holds: 1,
      runs: EXACT,
      error: "OwnError",
      approval: { outcome: { status: "failed", summary: "OwnError" } },
    },
  ],
  "an edited call runs once, with the reviewer's values": [
    { ...refund, meanwhile: "edit", holds: 1, ...edited, approval: succeeded },
    { ...refund, withHold: true, error: "AlreadyClaimedError", pending: 0 },
  ],
  "an edited call does not run if onEdit throws": [
    {
      ...refund,
      meanwhile: "edit",
      throwIn: "onEdit",
      holds: 1,
      note: edited.note,
      error: "OwnError",
      approval: { outcome: { status: "failed" } },
    },
  ],
  "submit offers no edit unless it is asked to": [
    { ...refund, via: "submit", holds: 1, approval: { editable_args: [] } },
  ],
  "only a claim that accepts edits gets an edited approval": [
    { ...ask, ...refund, options: ACCEPTS, approval: { editable_args: ["$.amount"] } },
    { ...claim, ...refund, before: "edit", error: "DeniedError", says: "only with edits", pending: 0 },
    { ...refund, withHold: true, options: { acceptsEdits: false }, error: "DeniedError" },
    { ...claim, ...refund, options: ACCEPTS, ...edited, approval: succeeded },
    { ...claim, ...refund, error: "AlreadyClaimedError", pending: 0 },
  ],
  "a rejection, and its cooldown": [
    { ...pay, meanwhile: "reject", holds: 1, error: "RejectedError", says: "Why it was held: " },
    { ...pay, error: "RejectedError", says: "rejected the call: not today." },
    { ...claim, error: "RejectedError", says: "not today" },
  ],
  "nobody decides": [{ tool: "quick", args: "{}", holds: 1, error: "ExpiredError" }],
  "a caller that gives up withdraws its hold": [
    { ...pay, throwIn: "onHold", holds: 1, error: "OwnError", pending: 0 },
    { ...claim, error: "ExpiredError" },
    { ...pay, options: { deadlineMs: 1000 }, holds: 1, error: "DeadlineError", pending: 0 },
  ],
  "a hold that is kept at the deadline is resumed": [
    { ...pay, options: { deadlineMs: 1000, withdrawAtDeadline: false }, holds: 1, error: "DeadlineError" },
    { ...pay, before: "approve", withHold: true, runs: EXACT },
  ],
  "identical calls share a hold only by their call id": [
    { ...ask, options: { callId: null } },
    { ...ask, options: { callId: null }, pending: 1 },
    ask,
    { ...ask, pending: 3 },
  ],
  "ask, then claim once, and only the call that was approved": [
    ask,
    { ...claim, error: "PendingError", pending: 1 },
    { ...claim, before: "approve", args: EXACT.replace("993", "992"), error: "RequestError", pending: 0 },
    { ...claim, args: EXACT.replace("001,", "002,"), error: "RequestError", says: "does not cover" },
    { ...claim, runs: EXACT, approval: succeeded },
    { ...claim, error: "AlreadyClaimedError", pending: 0 },
  ],
};
