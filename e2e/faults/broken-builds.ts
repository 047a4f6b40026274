import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { ROOT } from "../support/cli";

/** Check now, mark later: the mistake that a claim's one conditional update is there to prevent. */
const RACY_CLAIM = `
  import { write } from "@/lib/db/write";
  export async function claim(tx, key, { id }) {
    const data = { claimedAt: tx.now, endsAt: tx.now };
    setTimeout(() => write(({ db }) => db.approval.updateMany({ where: { id }, data })), 20);
  }`;

/** Builds a server with some files rewritten, and gives its entry point. */
async function buildBroken(name: string, filter: RegExp, rewrite: (source: string) => string) {
  const outdir = join(ROOT, "generated", name);
  const replace = ({ onLoad }) =>
    onLoad({ filter }, ({ path }) => {
      const source = readFileSync(path, "utf8");
      const contents = rewrite(source);
      if (contents === source) throw new Error(`The mistake "${name}" no longer fits ${path}.`);
      return { contents, loader: "ts" };
    });
  await build({
    entryPoints: { cli: join(ROOT, "lib/programs/cli/main.ts") },
    outdir,
    bundle: true,
    splitting: true,
    external: Object.keys(JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")).dependencies),
    platform: "node",
    format: "esm",
    plugins: [{ name, setup: replace }],
  });
  return join(outdir, "cli.js");
}

export const buildWithRacyClaim = () =>
  buildBroken("racy-claim", /approvals[\\/]claim\.ts$/, () => RACY_CLAIM);

/** A retry that accepts no edits claims an edited approval as a plain one: both checks against that are gone. */
export const buildWithIgnoredEdits = () =>
  buildBroken("ignored-edits", /(gate[\\/]plan-step|approvals[\\/]claim)\.ts$/, (source) =>
    source.replace(" && !isEdited(approval)", "").replace(/^ *editedJson: .*$/m, ""),
  );
