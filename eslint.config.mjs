import js from "@eslint/js";
import { createTypeScriptImportResolver } from "eslint-import-resolver-typescript";
import { importX } from "eslint-plugin-import-x";
import reactHooks from "eslint-plugin-react-hooks";
import globals from "globals";
import ts from "typescript-eslint";

/** A folder of lib/ may import from its own layer and from those below it. */
const LAYERS = [
  ["cli", "server", "policy-file"],
  ["http", "protocols", "delivery"],
  ["gate"],
  ["approvals", "policies", "access", "settings", "integrations", "grants", "insights", "weakening"],
  ["audit", "events", "outbox"],
  ["db", "engine", "outbound", "crypto", "runtime", "wire"],
  ["json", "masking"],
];
const TESTS = ["**/*.test.ts", "e2e/**"];

const forbid = (files, patterns) => ({
  files,
  ignores: TESTS,
  rules: { "@typescript-eslint/no-restricted-imports": ["error", { patterns }] },
});

const layering = LAYERS.slice(1).map((folders, index) =>
  forbid(
    folders.map((folder) => `lib/${folder}/**`),
    [
      {
        regex: `^@/(app|components|lib/(${LAYERS.slice(0, index + 1)
          .flat()
          .join("|")}))/`,
        message: "Imports run one way: see docs/architecture.md.",
      },
    ],
  ),
);

export default ts.config(
  {
    ignores: [
      ".next/",
      ".dev/",
      "dist/",
      "generated/",
      "test-results/",
      "e2e/releases/[0-9]*/",
      "next-env.d.ts",
    ],
  },
  js.configs.recommended,
  ts.configs.recommended,
  {
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    rules: {
      "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true, argsIgnorePattern: "^_" }],
    },
  },
  {
    files: ["{app,components,lib,scripts,bench}/**/*.{ts,tsx}"],
    ignores: TESTS,
    plugins: { "import-x": importX },
    languageOptions: { parserOptions: { projectService: true } },
    settings: {
      "import-x/extensions": [".ts", ".tsx"],
      "import-x/parsers": { "@typescript-eslint/parser": [".ts", ".tsx"] },
      "import-x/resolver-next": [createTypeScriptImportResolver()],
    },
    rules: {
      "import-x/no-cycle": ["error", { ignoreExternal: true }],
      "@typescript-eslint/explicit-module-boundary-types": "error",
      "@typescript-eslint/no-floating-promises": "error",
      "@typescript-eslint/switch-exhaustiveness-check": [
        "error",
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  { files: ["{app,components}/**/*.{ts,tsx}"], ...reactHooks.configs.flat.recommended },
  ...layering,
  forbid(
    ["app/**", "components/**"],
    [{ regex: "^(@prisma/|@/generated/|@/lib/db/)", message: "The database is reached through lib/." }],
  ),
  forbid(
    ["lib/engine/**", "lib/sdk/**"],
    [{ regex: "^@/(?!lib/(json|masking)/)", message: "This folder imports only lib/json and lib/masking." }],
  ),
);
