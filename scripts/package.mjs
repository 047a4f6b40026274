// npm's `prepare`: it runs for `npm pack`, for an install from git or a folder, and after `npm install` in a clone.
import { existsSync } from "node:fs";
import { ensureBuilt, ensureInstalled } from "./prepare.mjs";

ensureBuilt({ beforeBuild: () => existsSync("node_modules/esbuild") || ensureInstalled() });
