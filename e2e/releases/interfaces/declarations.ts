import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import ts from "typescript";

/** Private and protected members would keep two copies of one class from matching. */
const publicPart = (declarations: string) => declarations.replace(/^\s*(#private|protected .*);$/gm, "");

/** Uses each of today's exports as the released one, a check to a line. */
function program(released: string): string[] {
  const values = [...released.matchAll(/^export declare \w+ (\w+)/gm)].map(
    ([, name]) => `{ const _: typeof Released.${name} = Today.${name}; }`,
  );
  const types = [...released.matchAll(/^export (?:interface|type) (\w+)(<.*?>)?/gm)].flatMap(
    ([, name, parameters = ""]) => {
      const type = name + parameters.replace(/[^<>,]+/g, "string");
      return [
        `(value: Released.${type}): Today.${type} => value;`,
        `(field: keyof Released.${type}): keyof Today.${type} => field;`,
      ];
    },
  );
  const imports = ['import * as Released from "./released";', 'import * as Today from "./today";'];
  return [...imports, ...values, ...types];
}

/** The errors that a program typed against the `released` declarations could get from today's. */
export function declarationBreaks(released: string, today: string): string[] {
  const folder = mkdtempSync(join(tmpdir(), "holdpoint-types-"));
  try {
    const lines = program(released);
    const main = join(folder, "program.ts");
    writeFileSync(join(folder, "released.d.ts"), publicPart(released));
    writeFileSync(join(folder, "today.d.ts"), publicPart(today));
    writeFileSync(main, lines.join("\n"));
    const compiled = ts.createProgram([main], {
      strict: true,
      target: ts.ScriptTarget.ES2022,
      moduleResolution: ts.ModuleResolutionKind.Bundler,
      types: [],
    });
    return compiled
      .getSemanticDiagnostics(compiled.getSourceFile(main))
      .map(({ file, start, messageText }) => {
        const { line } = file.getLineAndCharacterOfPosition(start);
        return `${lines[line]} ${ts.flattenDiagnosticMessageText(messageText, " ")}`;
      });
  } finally {
    rmSync(folder, { recursive: true });
  }
}
