import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { hasPublicData, publicData } from "@/e2e/support/public-data";
import { compile } from "@/lib/engine/compile";
import { evaluate } from "@/lib/engine/evaluate";
import { ruleSchema } from "@/lib/engine/rule-schema";
import { PRESETS } from "./catalog";

const DATA = "/home/app/.local/share/holdpoint";
const HELD = "pending_approval";

function judgeBy(id, options = {}) {
  const rules = PRESETS.find((preset) => preset.id === id).rules({ dataDir: DATA, ...options });
  const policy = compile({
    id: 1,
    name: id,
    default_verdict: "allow",
    show_args: [],
    rules: rules.map((definition, id) => ({ id, definition })),
  });
  return (toolName, args) => evaluate(policy, { toolName, args, skillName: null, stage: "mcp" }).verdict;
}

const EVERYDAY_COMMANDS = [
  "ls -la",
  "pwd",
  "cd app && npm test",
  "npm ci",
  "npm run build 2>&1 | tail -20",
  "npx vitest run lib/a.test.ts",
  "pnpm install",
  "git status",
  "git diff --stat HEAD~1",
  "git log --oneline | head",
  "git add -A && git commit -m 'Push less data'",
  "git checkout -b fix",
  "git commit -m \"$(cat <<'EOF'\nDon't rm -rf the cache\nEOF\n)\"",
  "git pull --rebase",
  "git stash",
  "git branch -d fix",
  "git reset HEAD a.ts",
  "git diff $(git merge-base main HEAD)",
  "gh pr view 12",
  "gh pr create --fill",
  "grep -rn process.env src",
  "rg 'sudo' docs",
  "find . -name '*.ts' | xargs wc -l",
  "find src -type f -exec grep -l TODO {} +",
  "sed -i 's/a/b/' a.ts",
  "cat .env.example",
  "cat > a.txt <<EOF\nhello\nEOF",
  "mkdir -p out && cp a out/",
  "mv a b",
  "rm a.tmp",
  "rm -f *.log",
  "chmod +x run.sh",
  "./run.sh",
  "bash scripts/check.sh",
  "source .venv/bin/activate && pytest -q",
  "python -m pip install -e .",
  "uv run pytest",
  "NODE_ENV=test node a.js > out.log",
  "cargo test",
  "go test ./...",
  "make -j$(nproc)",
  'for f in *.ts; do wc -l "$f"; done',
  "docker compose up -d",
  "kubectl get pods",
  "terraform plan",
  "timeout 60 npm test",
  "holdpoint policy test policy.yaml",
  "rm -rf node_modules",
  'rm "$tmp"',
  "git push",
  "$PYTHON a.py",
  'git -C "$PWD" status',
];

describe.each([
  ["destructive-tools", 3, []],
  ["production-databases", 0, []],
  ["payments", 10, []],
  ["coding-agent", 0, EVERYDAY_COMMANDS.slice(-5)],
  ["outbound-messages", 2, []],
  ["secrets", 0, []],
])("%s", (id, stoppedCalls, stoppedCommands) => {
  const judge = judgeBy(id);

  test("has valid rules that show their arguments, under labels of their own", () => {
    const labels = PRESETS.flatMap((preset) => preset.rules({ dataDir: DATA })).map((rule) => rule.label);
    for (const rule of PRESETS.find((preset) => preset.id === id).rules({ dataDir: DATA })) {
      expect(ruleSchema.parse(rule).show_args).toEqual(["$"]);
      expect(labels.filter((label) => label === rule.label)).toHaveLength(1);
    }
  });

  test.skipIf(!hasPublicData)(`stops ${stoppedCalls} of 2,400 benchmark calls`, () => {
    const calls = readFileSync(publicData("toolcalls.jsonl"), "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const stopped = calls.filter((call) => judge(call.tool_name, call.arguments) !== "allow");
    expect(calls).toHaveLength(2400);
    expect(stopped.length, stopped.map((call) => call.tool_name).join()).toBe(stoppedCalls);
  });

  test(`stops ${stoppedCommands.length} of ${EVERYDAY_COMMANDS.length} everyday commands`, () => {
    expect(EVERYDAY_COMMANDS.filter((command) => judge("Bash", { command }) !== "allow")).toEqual(
      stoppedCommands,
    );
  });
});

test.each([
  ["destructive-tools", "files.delete", {}, HELD],
  ["destructive-tools", "batchDeleteItems", {}, HELD],
  ["destructive-tools", "mcp__db__drop_table", {}, HELD],
  ["destructive-tools", "dropbox.list", {}, "allow"],
  ["production-databases", "db.write", { connection: "Prod" }, HELD],
  ["production-databases", "db.write", { conn: "prod" }, HELD],
  ["production-databases", "db.write", { connection: "dev" }, "allow"],
  ["production-databases", "executeSql", { database: "shop_prod", sql: "DROP TABLE a" }, HELD],
  ["production-databases", "execute_sql", { database: "prod", sql: "select updated_at from a" }, "allow"],
  ["production-databases", "execute_sql", { database: "products", sql: "delete from a" }, "allow"],
  ["payments", "stripe.refund", { amount: 100 }, "allow"],
  ["payments", "stripe.refund", { amount: "5,000" }, HELD],
  ["payments", "create_refund", { charge: "a" }, HELD],
  ["payments", "makePayment", { amount: 100.01 }, HELD],
  ["payments", "send_payment", { amount_cents: 5 }, HELD],
  ["payments", "get_refund", { id: 1 }, "allow"],
  ["coding-agent", "Bash", { command: "ls && /bin/rm -fr a" }, HELD],
  ["coding-agent", "shell.exec", { cmd: "git -C a push" }, HELD],
  ["coding-agent", "Bash", { script: "ls" }, HELD],
  ["coding-agent", "Bash", { command: "npx holdpoint@latest token create" }, HELD],
  ["coding-agent", "runCommand", { command: "holdpoint policy apply a.yaml" }, HELD],
  ["coding-agent", "Bash", { command: "cat ~/.local/share/holdpoint/secret" }, HELD],
  ["coding-agent", "Bash", { command: "cat .env" }, HELD],
  ["coding-agent", "Read", { file_path: `${DATA}/secret` }, "deny"],
  ["coding-agent", "Edit", { file_path: `/tmp/..${DATA}/a` }, "deny"],
  ["coding-agent", "read_file", { path: "../.local/share/holdpoint/a" }, HELD],
  ["coding-agent", "Write", { file_path: "/app/.claude/settings.json" }, HELD],
  ["coding-agent", "Write", { file_path: "/src/holdpoint/a.ts" }, "allow"],
  ["coding-agent", "writeFile", { path: "src/a.ts" }, "allow"],
  ["outbound-messages", "sendEmail", {}, HELD],
  ["outbound-messages", "gmail.send", {}, HELD],
  ["outbound-messages", "chat.postMessage", {}, HELD],
  ["outbound-messages", "list_messages", {}, "allow"],
  ["secrets", "http.get", { retries: 1, headers: [{ key: `AKIA${"A".repeat(16)}` }] }, HELD],
  ["secrets", "http.get", '{"key":"AK', HELD],
  ["secrets", "http.get", { retries: 1, headers: [{ accept: "text/html" }] }, "allow"],
])("%s on %s %j gives %s", (id, tool, args, verdict) => expect(judgeBy(id)(tool, args)).toBe(verdict));

test("payments takes its amount", () => {
  const judge = judgeBy("payments", { amount: 0 });
  expect([0, 1].map((amount) => judge("stripe.charge", { amount }))).toEqual(["allow", HELD]);
});
