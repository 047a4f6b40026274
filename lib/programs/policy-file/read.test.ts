import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseJson } from "@/lib/base/json/parse";
import { canonicalJson, stringifyJson } from "@/lib/base/json/write";
import { checkExpectations } from "./check";
import { toFileFields } from "./export";
import { describeRefusal } from "./issues";
import { parsePolicyFile } from "./read";
import { policyJsonSchema } from "./schema";
import { parseYaml, writeYaml } from "./yaml";

const EXAMPLE = readFileSync("examples/policy.yaml", "utf8");
const read = (text) => parsePolicyFile("p.yaml", text);
const rule = (...lines) =>
  `name: P\nrules:\n  - verdict: deny\n${lines.map((line) => `    ${line}\n`).join("")}`;
const equalTo = (value) => rule("args_match:", "  clauses:", `    - { path: $.id, op: eq, value: ${value} }`);
const withTest = (...lines) =>
  `${rule()}tests:\n  - verdict: deny\n${lines.map((line) => `    ${line}\n`).join("")}`;

describe("reading", () => {
  test("JSON, tabs in JSON and CRLF give the same policy as YAML", () => {
    const { document, fields } = read(EXAMPLE);
    const json = JSON.stringify({ $schema: "policy.schema.json", ...fields }, null, "\t");
    expect(read(json).document).toEqual(document);
    expect(read(EXAMPLE.replaceAll("\n", "\r\n")).document).toEqual(document);
  });

  test.each(["9007199254740993", "0.1000000000000000000001", "-1e+400"])("%s keeps its digits", (digits) => {
    expect(stringifyJson(read(equalTo(digits)).fields)).toContain(`"value":${digits}}`);
    expect(writeYaml(read(equalTo(digits)).fields)).toContain(`value: ${digits}\n`);
  });

  test("anchors and merge keys share fields between rules", () => {
    const text = "name: P\nrules:\n  - &base { verdict: deny, notes: Ask }\n  - { <<: *base, label: two }";
    expect(read(text).document.rules[1]).toMatchObject({ label: "two", verdict: "deny", notes: "Ask" });
  });

  test.each([
    ["", "1: expected one policy"],
    ["name: P\rname: Q", "2: this field is given twice"],
    ["name:\u00a0P\nrules: []", "1: this line has a no-break space"],
    ["```yaml\nname: P\n```", "1: this is a Markdown fence"],
    ['// mine\n{"name": "P"}', "1: a comment starts with #"],
    ["name:", "1: name: has no value"],
    ["name: P\ndefault_verdict: Deny", "2: default_verdict: must be exactly one of allow, audit"],
    ["rules: []", "1: name: is required"],
    ["name: P\nname: Q", "2: this field is given twice"],
    ["name: P\n---\nname: Q", "2: a second document"],
    ["name: P\nenabled: maybe", "2: enabled: must be true or false"],
    ["name: P\nrules: &r [*r]", "2: *r contains itself"],
    [rule("label: x", "tool_glob: db.*"), "5: rules[0].tool_glob: unknown field"],
    [rule("tool_name_glob: *.exec"), "4: a value that starts with * needs quotes"],
    [rule("tool_name_glob: *"), "4: a value that starts with * needs quotes"],
    [rule("notes: !urgent"), "4: Unresolved tag"],
    [rule("show_args:", "  - $.a", "  - $["), "6: rules[0].show_args[1]"],
    [equalTo("007"), "6: 007 is ambiguous"],
    [equalTo("0xAB"), "6: 0xAB is ambiguous"],
    [equalTo(".inf"), "6: .inf is ambiguous"],
    [equalTo("1,000"), "6: rules[0].args_match.clauses[0]"],
    [withTest("call: { arguments: {} }"), "6: tests[0].call.tool_name: is required"],
    [withTest("call: { tool_name: a, args: {}, arguments: {} }"), "6: Send arguments or args"],
    [withTest("call: { tool_name: a }", "rule: typo"), '7: no rule has the label "typo"'],
  ])("%j is refused at line %s", (text, message) => {
    expect(() => read(text)).toThrow(`p.yaml:${message}`);
  });

  test("a refusal from the server is placed by its field", () => {
    const { lineOf } = read(rule("notes: x"));
    const issues = [{ field: "policy.rules[0].notes", message: "too long" }];
    expect(describeRefusal("p.yaml", lineOf, "", { issues })).toBe("p.yaml:4: rules[0].notes: too long");
    expect(describeRefusal("p.yaml", lineOf, "Too large.", undefined)).toBe("p.yaml: Too large.");
  });
});

describe("expectations", () => {
  const passes = (text) => checkExpectations(read(text)).map(({ passed }) => passed);

  test("the example's hold, in shadow mode too, and fail once a rule changes", () => {
    expect(passes(`${EXAMPLE}shadow_mode: true\n`)).toEqual([true, true, true, true]);
    expect(passes(EXAMPLE.replace("op: gt,", "op: gte,"))).toEqual([true, false, true, true]);
  });

  test("the right verdict from another rule fails", () => {
    expect(passes(withTest("call: { tool_name: a }", "rule: null"))).toEqual([false]);
  });
});

describe("writing", () => {
  test("an export leaves out defaults and reads back the same", () => {
    const { document, fields } = read(EXAMPLE);
    const text = writeYaml(toFileFields(document));
    expect(text).not.toMatch(/priority|enabled|null|default_verdict/);
    expect(read(text).document).toEqual(document);
    expect(toFileFields(document).rules[0]).toEqual(fields.rules[0]);
  });

  test("any JSON value survives YAML", () => {
    const lookalikes = fc.constantFrom("007", "0xAB", "1e3", "no", "null", "*.exec", "<<", "a: b", " a\n b ");
    const values = fc.oneof(fc.jsonValue({ maxDepth: 3 }), fc.dictionary(lookalikes, lookalikes));
    fc.assert(
      fc.property(values, (given) => {
        const value = { value: parseJson(JSON.stringify(given)) };
        expect(canonicalJson(parseYaml("p.yaml", writeYaml(value)).value)).toBe(canonicalJson(value));
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  test("policy.schema.json is what `holdpoint policy schema` prints", () => {
    expect(JSON.parse(readFileSync("policy.schema.json", "utf8"))).toEqual(policyJsonSchema());
  });
});
