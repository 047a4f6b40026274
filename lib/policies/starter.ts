import type { Actor } from "@/lib/audit/view";
import type { Tx } from "@/lib/db/write";
import { ruleSchema } from "@/lib/engine/rule-schema";
import { POLICY_DEFAULTS } from "./document";
import { revise } from "./revise";

const onProduction = {
  clauses: [
    { path: "$.connection", op: "in", value: ["prod", "production"], ignore_case: true, required: true },
  ],
};

const RULES = [
  { label: "hold production database writes", tool_name_glob: "db.write", args_match: onProduction },
  { label: "hold payments", tool_name_glob: "payment*" },
  { label: "hold charges", tool_name_glob: "*.charge" },
  { label: "hold refunds", tool_name_glob: "*.refund" },
  { label: "hold transfers", tool_name_glob: "*.transfer" },
  { label: "hold deletes", tool_name_glob: "*delete*" },
  { label: "hold drops", tool_name_glob: "*.drop" },
];

/** Its rules come after the default priority of 100, so that a team's own rules go first. */
export async function addStarterPolicy(tx: Tx, actor: Actor): Promise<void> {
  const added = RULES.map((rule, index) =>
    ruleSchema.parse({ ...rule, verdict: "pending_approval", show_args: ["$"], priority: 200 + 10 * index }),
  );
  await revise(tx, { actor, role: "admin" }, null, {
    fields: { ...POLICY_DEFAULTS, name: "Starter", is_default: true },
    added,
  });
}
