import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";

const DOCS = readdirSync("docs")
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/${name}`);
const PAGES = ["README.md", ...DOCS];
const SOURCE_PATH =
  /(?<=[`\s])(?:\.ci|app|bench|components|docs|e2e|examples|lib|prisma|scripts)\/[\w./[\]-]*[\w/\]]/g;

const read = (page: string) => readFileSync(page, "utf8");
const prose = (page: string) => read(page).replace(/^ *```[^]*?^ *```/gm, "");

/** As GitHub makes them from headings. */
const anchorsOf = (page: string) =>
  [...prose(page).matchAll(/^#+ (.+)$/gm)].map(([, heading = ""]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

const linksOf = (page: string) =>
  [...prose(page).matchAll(/\]\((?!https?:)([^)]+)\)/g)].map(([, link = ""]) => link);

function leadsSomewhere(page: string, link: string): boolean {
  const [path, anchor] = link.split("#");
  const target = path ? join(dirname(page), path) : page;
  return existsSync(target) && (!anchor || anchorsOf(target).includes(anchor));
}

test.each(PAGES)("every link and anchor in %s leads somewhere", (page) => {
  expect(linksOf(page).filter((link) => !leadsSomewhere(page, link))).toEqual([]);
});

test("every source path that the manual names exists", () => {
  const paths = PAGES.flatMap((page) => read(page).match(SOURCE_PATH) ?? []);
  expect(paths).toContain("lib/db/write.ts");
  expect(paths.filter((path) => !existsSync(path.replace("/VERSION", "")))).toEqual([]);
});

test("the README links to every page", () => {
  expect(linksOf("README.md")).toEqual(expect.arrayContaining(DOCS));
});
