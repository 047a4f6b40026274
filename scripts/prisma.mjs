import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";

export const DIALECTS = ["sqlite", "postgresql"];

export function prisma(args, env = {}) {
  return execFileSync(process.execPath, ["node_modules/prisma/build/index.js", ...args], {
    encoding: "utf8",
    stdio: "pipe",
    env: { ...process.env, CHECKPOINT_DISABLE: "1", ...env },
  });
}

/** Joins the shared models to a dialect's datasource, and returns the path of the whole schema. */
export function writeSchema(dialect, name, models) {
  const path = `generated/${dialect}/${name}.prisma`;
  mkdirSync(`generated/${dialect}`, { recursive: true });
  writeFileSync(path, `${readFileSync(`prisma/${dialect}/datasource.prisma`, "utf8")}\n${models}`);
  return path;
}

export function migrationFiles(dialect) {
  const folder = `prisma/${dialect}/migrations`;
  return existsSync(folder)
    ? readdirSync(folder)
        .filter((name) => name.endsWith(".sql"))
        .sort()
    : [];
}
