// Fails if an import breaks the table of layers in docs/architecture.md, or runs in a circle.
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import ts from "typescript";
import { circleFaults, layerFaults, readLayers, type Imports } from "./graph";

const sources = new Set(
  ["app", "components", "lib"]
    .flatMap((root) =>
      readdirSync(root, { recursive: true, encoding: "utf8" }).map(
        (name) => `${root}/${name.replaceAll("\\", "/")}`,
      ),
    )
    .filter((path) => /(?<!\.test)\.tsx?$/.test(path)),
);

function importsOf(file: string): string[] {
  return ts.preProcessFile(readFileSync(file, "utf8")).importedFiles.flatMap(({ fileName }) => {
    const path = fileName.startsWith(".")
      ? posix.join(posix.dirname(file), fileName)
      : fileName.replace(/^@\//, "");
    return [`${path}.ts`, `${path}.tsx`].filter((candidate) => sources.has(candidate));
  });
}

const imports: Imports = new Map([...sources].map((file) => [file, importsOf(file)]));
const layers = readLayers(readFileSync("docs/architecture.md", "utf8"));
const faults = [...layerFaults(imports, layers), ...circleFaults(imports)];
for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
