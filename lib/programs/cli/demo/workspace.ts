import { hashPassword } from "@/lib/base/crypto/password";
import { found } from "@/lib/base/wire/error";
import { write, writeIn } from "@/lib/db/write";
import { ruleSchema } from "@/lib/engine/rule-schema";
import { callerForUser, type Caller } from "@/lib/features/access/caller";
import { addMember } from "@/lib/features/access/members";
import { createUser } from "@/lib/features/access/users";
import { COMMAND_LINE } from "@/lib/features/audit/record";
import { createKey } from "@/lib/features/keys/keys";
import { POLICY_DEFAULTS } from "@/lib/features/policies/document";
import { revise } from "@/lib/features/policies/revise";
import { foundWorkspace } from "@/lib/features/workspaces/workspaces";
import type { AgentName } from "./tasks";

export const ADMIN_EMAIL = "demo@example.com";
export const HOLD_SECONDS = 3600;

export interface SampleWorkspace {
  id: number;
  keys: Record<AgentName, string>;
  /** Who reviews each agent's calls. */
  reviewers: Record<AgentName, Caller>;
}

const hold = { verdict: "pending_approval", show_args: ["$"], timeout_seconds: HOLD_SECONDS };
const when = (path: string, op: string, value: unknown): object => ({
  args_match: { clauses: [{ path, op, value, required: true }] },
});

const RULES = [
  { label: "never drop a table", tool_name_glob: "db.drop", verdict: "deny" },
  {
    label: "hold production database writes",
    tool_name_glob: "db.write",
    ...hold,
    editable_args: ["$.sql"],
    args_match: {
      clauses: [
        { path: "$.connection", op: "eq", value: "prod", required: true },
        { path: "$.sql", op: "sql", value: ["write", "schema"], required: true },
      ],
    },
  },
  {
    label: "hold refunds over 100",
    tool_name_glob: "payments.refund",
    ...hold,
    ...when("$.amount", "gt", 100),
    editable_args: ["$.amount"],
  },
  {
    label: "250 a day in credits for each customer",
    tools: ["credits.issue"],
    ...hold,
    limit: { sum: "$.amount", per: ["$.customer"], window_seconds: 86_400, above: 250 },
    editable_args: ["$.amount"],
  },
  { label: "hold file deletes", tool_name_glob: "files.delete", ...hold, allow_grants: true },
  {
    label: "hold mail with a blind copy",
    tools: ["email.send"],
    ...hold,
    args_match: { clauses: [{ path: "$.bcc", op: "exists" }] },
  },
  {
    label: "hold workflow edits",
    tools: ["Edit"],
    ...hold,
    ...when("$.file_path", "contains", ".github/workflows"),
  },
  { label: "hold force pushes", tools: ["Bash"], ...hold, ...when("$", "risk", ["force_pushes"]) },
  { label: "allow lookups", tool_name_glob: "*.lookup", verdict: "allow" },
  { label: "allow log searches", tool_name_glob: "logs.search", verdict: "allow" },
];

/** A reviewer has no password, so nobody can sign in as one. */
async function addReviewer(workspaceId: number, email: string, name: string): Promise<Caller> {
  const user = await writeIn(workspaceId, async (tx) => {
    const user = await createUser(tx.db, email, name, null);
    await addMember(tx, user, "developer", COMMAND_LINE);
    return user;
  });
  return found(await callerForUser(user, workspaceId), "member");
}

/** The workspace, its members, policy and keys each have "sample" in their name, so every row of history says so. */
export async function createSampleWorkspace(password: string): Promise<SampleWorkspace> {
  const passwordHash = await hashPassword(password);
  const id = await write(async (access) => {
    const admin = await createUser(access.db, ADMIN_EMAIL, "Sample admin", passwordHash);
    return foundWorkspace(access, { name: "Sample data", admin, starter: false, actor: COMMAND_LINE });
  });
  await writeIn(id, (tx) =>
    revise(tx, { actor: COMMAND_LINE, role: "admin" }, null, {
      fields: { ...POLICY_DEFAULTS, name: "Sample policy", is_default: true },
      added: RULES.map((rule, index) => ruleSchema.parse({ ...rule, priority: 200 + 10 * index })),
    }),
  );
  const addKey = async (name: AgentName): Promise<string> =>
    (await createKey({ workspaceId: id, actor: COMMAND_LINE }, { name, scopes: ["gateway"] })).key;
  const onCall = await addReviewer(id, "on-call@example.com", "Sample on-call reviewer");
  return {
    id,
    keys: {
      "sample-support-agent": await addKey("sample-support-agent"),
      "sample-ops-agent": await addKey("sample-ops-agent"),
      "sample-coding-agent": await addKey("sample-coding-agent"),
    },
    reviewers: {
      "sample-support-agent": await addReviewer(id, "finance@example.com", "Sample finance reviewer"),
      "sample-ops-agent": onCall,
      "sample-coding-agent": onCall,
    },
  };
}
