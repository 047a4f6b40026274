// Runs the holdpoint command from a clone: `npm start` serves, `npm run demo` runs the demo.
import { ensureBuilt, ensureInstalled } from "./prepare.mjs";

ensureInstalled();
ensureBuilt();
await import("../dist/cli.js");
