import { PRESETS } from "./catalog";
import { STARTER_RULES } from "./starter-rules";

/** The tool globs that Holdpoint writes itself, in the starter policy and the presets. */
export const STOCK_GLOBS: ReadonlySet<string> = new Set(
  [...STARTER_RULES, ...PRESETS.flatMap((preset) => preset.rules({ dataDir: "/data" }))].map(
    (rule) => rule.tool_name_glob as string,
  ),
);
