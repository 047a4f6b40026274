import { expect, test } from "vitest";
import { circleFaults, layerFaults, readLayers } from "./graph";

const layers = readLayers(`
| Folder | Job | May import |
| --- | --- | --- |
| \`base\` | Plumbing | Nothing |
| \`db\` | Storage | \`base\` |
| \`gate\` | Judging | All above |
| \`app\` | Routes | All above but \`db\` |
`);
const graph = (imports) => new Map<string, string[]>(Object.entries(imports));

test.each([
  ["gate/a.ts", "db/b.ts", []],
  ["gate/a.ts", "gate/b.ts", []],
  ["app/a.ts", "gate/b.ts", []],
  ["db/a.ts", "gate/b.ts", ["db/a.ts may not import gate/b.ts."]],
  ["base/a.ts", "db/b.ts", ["base/a.ts may not import db/b.ts."]],
  ["app/a.ts", "db/b.ts", ["app/a.ts may not import db/b.ts."]],
  ["gateway/a.ts", "db/b.ts", ["gateway/a.ts is in no layer."]],
])("%s importing %s", (file, target, faults) => {
  expect(layerFaults(graph({ [file]: [target] }), layers)).toEqual(faults);
});

test.each([
  ["a diamond", 0, { "a/1.ts": ["a/2.ts", "a/3.ts"], "a/2.ts": ["a/4.ts"], "a/3.ts": ["a/4.ts"] }],
  ["three files", 1, { "a/1.ts": ["a/2.ts"], "a/2.ts": ["a/3.ts"], "a/3.ts": ["a/1.ts"] }],
  ["two folders, through different files", 1, { "a/1.ts": ["b/deep/1.ts"], "b/2.ts": ["a/deep/2.ts"] }],
  ["a file and a folder beside it", 1, { "a/1.ts": ["a/b/1.ts"], "a/b/2.ts": ["a/1.ts"] }],
])("%s: %i circles", (_name, count, imports) => {
  expect(circleFaults(graph(imports))).toHaveLength(count);
});
