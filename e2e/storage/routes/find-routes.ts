import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { ROOT } from "../../support/cli";

const APP = join(ROOT, "app");

/** Every handler in app/, as "PUT /api/workspace/keys/:id". */
export function findRoutes() {
  const files = readdirSync(APP, { recursive: true, encoding: "utf8" }).filter((file) =>
    /(^|[\\/])route\.tsx?$/.test(file),
  );
  return files.flatMap((file) => {
    const folders = dirname(file)
      .split(sep)
      .filter((folder) => !folder.startsWith("("));
    const path = folders.map((folder) => folder.replace(/^\[+(?:\.\.\.)?(\w+)\]+$/, ":$1")).join("/");
    const source = readFileSync(join(APP, file), "utf8");
    const methods = source.match(
      /(?<=(?:const|function|as|[{,]) )(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)\b/g,
    );
    if (!methods) throw new Error(`Found no handler in app/${file}.`);
    return [...new Set(methods)].map((method) => `${method} /${path}`);
  });
}
