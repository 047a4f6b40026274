import { homedir } from "node:os";
import { join } from "node:path";
import { parse } from "jsonc-parser";
import { projectFolders } from "../folders";
import { optionsIn } from "../hook-command";
import { readServers } from "../mcp-servers";
import { settingIn } from "../settings-file";
import type { Format, Setup } from "../setup";
import { PLUGIN_MARK, pluginSource } from "./opencode-plugin";

const PLUGIN = "plugins/holdpoint.js";

const userFolder = (): string => join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "opencode");
const isSet = (name: string): boolean => /^(1|true)$/i.test(process.env[name] ?? "");
const isPlugin = (text: string): boolean => text.includes(PLUGIN_MARK);

const format: Format = {
  add(text, options) {
    if (text.trim() && !isPlugin(text))
      throw new Error("Holdpoint did not write this file. Rename it first.");
    return pluginSource(options);
  },
  remove: (text) => (isPlugin(text) ? "" : text),
  find(text) {
    if (!isPlugin(text)) return [];
    const options = optionsIn(/^const JUDGE = .*/m.exec(text)?.[0].replaceAll('","', " ") ?? "");
    const isCurrent = options && text.replaceAll("\r\n", "\n").trim() === pluginSource(options).trim();
    const flaws = isCurrent
      ? []
      : ["It is outdated, was edited, or starts another copy of Node or Holdpoint than this one."];
    return [{ options, flaws, notes: [] }];
  },
};

export const opencode: Setup = {
  files(scope) {
    if (scope === "user") return [join(userFolder(), PLUGIN)];
    return projectFolders().map((folder) => join(folder, ".opencode", PLUGIN)) as [string];
  },
  format,
  async obstacles(file) {
    const switches = [
      "OPENCODE_PURE",
      ...(file.startsWith(userFolder()) ? [] : ["OPENCODE_DISABLE_PROJECT_CONFIG"]),
    ];
    return switches.filter(isSet).map((name) => `${name} is set, so opencode does not load the plugin.`);
  },
  async mcpServers() {
    const folders = [
      userFolder(),
      process.env.OPENCODE_CONFIG_DIR || userFolder(),
      ...projectFolders().flatMap((folder) => [folder, join(folder, ".opencode")]),
    ];
    const files = folders.flatMap((folder) => [
      join(folder, "opencode.json"),
      join(folder, "opencode.jsonc"),
    ]);
    const inline = Object(parse(process.env.OPENCODE_CONFIG_CONTENT ?? "")) as { mcp?: unknown };
    const inFiles = [...files, process.env.OPENCODE_CONFIG ?? ""].map((file) => settingIn(file, "mcp"));
    return [...inFiles, inline.mcp].flatMap(readServers);
  },
};
