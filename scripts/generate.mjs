// Fills generated/: both Prisma clients, the migrations and the service worker as modules, and the table of API routes.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";
import { DIALECTS, migrationFiles, prisma, writeSchema } from "./prisma.mjs";

const read = (path) => readFileSync(path, "utf8");

function generateClients() {
  for (const dialect of DIALECTS) {
    const schema = writeSchema(dialect, "schema", read("prisma/models.prisma"));
    const done = `generated/${dialect}/client/source.txt`;
    if (existsSync(done) && read(done) === read(schema)) continue;
    prisma(["generate", "--schema", schema]);
    writeFileSync(done, read(schema));
  }
}

function generateMigrations() {
  const of = (dialect) =>
    migrationFiles(dialect).map((name) => ({ name, sql: read(`prisma/${dialect}/migrations/${name}`) }));
  const all = Object.fromEntries(DIALECTS.map((dialect) => [dialect, of(dialect)]));
  writeFileSync("generated/migrations.ts", `export const migrations = ${JSON.stringify(all, null, 2)};\n`);
}

export function routeTable() {
  const folders = readdirSync("app", { recursive: true })
    .map((path) => path.replaceAll("\\", "/"))
    .filter((path) => path.endsWith("/route.ts"))
    .map((path) => path.slice(0, -"/route.ts".length))
    // next-auth needs Next's own request context.
    .filter((folder) => !folder.startsWith("api/auth/"));
  const routes = folders
    .map((folder) => ({
      folder,
      path: `/${folder.replace(/\[\.\.\.\w+\]/, "*").replace(/\[(\w+)\]/g, ":$1")}`,
    }))
    // The first match wins, so a fixed segment must come before a parameter.
    .map((route) => ({ ...route, order: route.path.replace(/[:*]/g, "~") }))
    .sort((a, b) => (a.order < b.order ? -1 : 1));
  const lines = [
    'import type { RouteEntry } from "@/lib/http/route";',
    ...routes.map(({ folder }, index) => `import * as route${index} from "@/app/${folder}/route";`),
    "export const routes: RouteEntry[] = [",
    ...routes.map(({ path }, index) => `  { path: "${path}", handlers: route${index} },`),
    "];\n",
  ];
  return lines.join("\n");
}

/** Next can compile a worker too, but in development what it makes does not run. */
export function serviceWorker() {
  const { outputFiles, metafile } = buildSync({
    entryPoints: ["components/notifications/push/service-worker.ts"],
    bundle: true,
    minify: true,
    target: "es2022",
    write: false,
    metafile: true,
  });
  const contents = `export const serviceWorker: string = ${JSON.stringify(outputFiles[0].text)};\n`;
  return { contents, sources: Object.keys(metafile.inputs) };
}

export function generate() {
  generateClients();
  generateMigrations();
  writeFileSync("generated/routes.ts", routeTable());
  writeFileSync("generated/service-worker.ts", serviceWorker().contents);
}
