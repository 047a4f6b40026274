import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { storedFile } from "../stored";
import { declarationBreaks } from "./declarations";
import { helpBreaks } from "./help";
import { openApiBreaks } from "./openapi";

/** A stored file, and the same with each edit made wherever it applies. */
function edited(name: string, ...edits: string[][]) {
  const text = readFileSync(storedFile("0.1.0", name), "utf8");
  for (const [from] of edits) expect(text).toContain(from);
  return [text, edits.reduce((result, [from, to]) => result.replaceAll(from, to), text)];
}

const compareJson = (compare: typeof openApiBreaks, [before, now]: string[]) =>
  compare(JSON.parse(before), JSON.parse(now)).join("\n");

test.for([
  ['"patch":', '"put":', "PATCH /api/workspace/firewall/approvals/{id}: removed"],
  ['"name":"wait"', '"name":"pause"', "query.wait: removed"],
  ['"justification":', '"why":', "body.justification: removed"],
  ['["approved","rejected"]', '["approved"]', "decision: no longer takes rejected"],
  ['"required":["decision"]', '"required":["decision","reason"]', "reason: newly required"],
  ['"default":false', '"default":true', "its default changed"],
  ['"maxLength":200', '"maxLength":100', "stricter maxLength"],
  ['{"token":[]},', "", "no longer takes a token"],
  ['"201":', '"200":', "no longer answers 201"],
  ['["approved","rejected"]', '["approved","rejected","deferred"]', /^$/],
  ['"properties":{"decision"', '"properties":{"note":{"type":"string"},"decision"', /^$/],
] as const)("OpenAPI: %s to %s gives %s", ([from, to, finding]) => {
  expect(compareJson(openApiBreaks, edited("openapi.json", [from, to]))).toMatch(finding);
});

test.for([
  ['"holdpoint policy test"', '"holdpoint policy check"', "holdpoint policy test: removed"],
  ["--print-config  ", "--config  ", "holdpoint hook --print-config: removed"],
  ["--run-id <id>", "--run-id", "--run-id: its value changed"],
  ["86400", "3600", "--deadline: its default changed"],
  ["[options] [name]", "[options] <name>", "holdpoint policy export: its arguments changed"],
  ["[options] <file>", "[options] [file] [more]", /^$/],
  ["--reason <text>", "-r, --reason <words>", /^$/],
] as const)("help: %s to %s gives %s", ([from, to, finding]) => {
  expect(compareJson(helpBreaks, edited("help.json", [from, to]))).toMatch(finding);
});

test.for([
  ["export declare function refusalText", "declare function refusalText", "refusalText"],
  ["export type LocalVerdict", "type LocalVerdict", "LocalVerdict"],
  ["costCents?: number;", "", "costCents"],
  ["gatewayKey?:", "gatewayKey:", "gatewayKey"],
  ["reasonCode: string;", "reasonCode?: string;", "reasonCode"],
  ["authorize<Args>", "permit<Args>", "authorize"],
])("declarations: %s to %s is refused", ([from, to, finding]) => {
  const [before, now] = edited("client.d.ts", [from, to]);
  expect(declarationBreaks(before, now).join("\n")).toContain(finding);
});

test("declarations may gain exports and optional fields", () => {
  const [before, now] = edited(
    "client.d.ts",
    ["export {};", "export declare const version: string;\nexport {};"],
    ["costCents?: number;", "costCents?: number; tag?: string;"],
    ["reasonCode: string;", "reasonCode: string; ruleId?: number;"],
  );
  expect(declarationBreaks(before, now)).toEqual([]);
});
