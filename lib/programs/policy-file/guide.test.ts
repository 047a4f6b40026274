import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { SANITIZE_PRESETS } from "@/lib/base/masking/sanitize-presets";
import { OPERATOR_NAMES } from "@/lib/engine/operators/table";
import { RULE_VERDICTS } from "@/lib/engine/rule-schema";
import { checkExpectations } from "./check";
import { parsePolicyFile, readPolicyFile } from "./read";
import { replay } from "./replay";
import { reportReplay } from "./report";

const GUIDE = readFileSync("docs/policies.md", "utf8");
const EXAMPLES = [...GUIDE.matchAll(/^```yaml\r?\n([^]*?)^```/gm)].map(([, text = ""]) => text);

test.each(EXAMPLES.map((text) => [text.split("\n")[0], text]))(
  "the guide's example %s passes",
  (_name, text) => {
    const results = checkExpectations(parsePolicyFile("example", text));
    expect(results).not.toEqual([]);
    expect(results.filter(({ passed }) => !passed)).toEqual([]);
  },
);

test("the guide has examples, and names every verdict, operator and sanitize preset", () => {
  expect(EXAMPLES).not.toEqual([]);
  const names = [...RULE_VERDICTS, ...OPERATOR_NAMES, ...SANITIZE_PRESETS];
  expect(names.filter((name) => !GUIDE.includes(`\`${name}\``))).toEqual([]);
});

test("the guide shows what the example replay prints", async () => {
  const { document } = await readPolicyFile("examples/policy.yaml");
  expect(GUIDE).toContain(reportReplay(await replay(document, "examples/calls.jsonl")));
});
