import type { Tx } from "@/lib/db/write";
import { ruleSchema } from "@/lib/engine/rule-schema";
import type { Actor } from "@/lib/features/audit/view";
import { POLICY_DEFAULTS } from "./document";
import { STARTER_RULES } from "./presets/starter-rules";
import { revise } from "./revise";

/** Its rules come after the default priority of 100, so that a team's own rules go first. */
export async function addStarterPolicy(tx: Tx, actor: Actor): Promise<void> {
  const added = STARTER_RULES.map((rule, index) =>
    ruleSchema.parse({ ...rule, verdict: "pending_approval", show_args: ["$"], priority: 200 + 10 * index }),
  );
  await revise(tx, { actor, role: "admin" }, null, {
    fields: { ...POLICY_DEFAULTS, name: "Starter", is_default: true },
    added,
  });
}
