import { expect, test } from "vitest";
import { Budget } from "@/lib/engine/budget";
import { compile } from "@/lib/engine/compile";
import { evaluate } from "@/lib/engine/evaluate";
import { PRESETS } from "./catalog";

const rules = PRESETS.flatMap((preset) => preset.rules({ dataDir: "/var/lib/holdpoint" }));
const policy = compile({
  id: 1,
  name: "All presets",
  default_verdict: "audit",
  show_args: [],
  rules: rules.map((definition, index) => ({ id: index + 1, definition })),
});
const fill = (text: string) => text.repeat((128 * 1024 - 50) / text.length);
const CODE = fill('if (a < b) $("#id").text(`${a << 2} of them`); // a note\n');

test.each([
  ["a here-document", `cat > a.js <<'EOF'\n${CODE}EOF`, "default_verdict"],
  ["a script", fill('cd "$HOME/app" && git status | grep -v lib > /tmp/out\n'), "default_verdict"],
  ["a script that ends in a push", `${fill("git status --short; ")}git push`, "rule_matched"],
  ["unclosed substitutions", fill("$("), "cannot_tell"],
])("all presets judge 128 KiB of %s within the budget", (_, command, reasonCode) => {
  const call = { toolName: "Bash", skillName: null, stage: "mcp", args: { command } };
  const budget = new Budget(call.args);
  expect(evaluate(policy, call, {}, budget).reasonCode).toBe(reasonCode);
  expect(budget.spent).toBeLessThan(1.01 * budget.limit);
});
