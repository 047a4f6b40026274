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

/** Builds a server with that mistake, and gives its entry point. */
export async function buildWithRacyClaim() {
  const outdir = join(ROOT, "generated/racy-claim");
  const replace = ({ onLoad }) =>
    onLoad({ filter: /approvals[\\/]claim\.ts$/ }, () => ({ contents: RACY_CLAIM, loader: "ts" }));
  await build({
    entryPoints: { cli: join(ROOT, "lib/programs/cli/main.ts") },
    outdir,
    bundle: true,
    splitting: true,
    external: Object.keys(JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")).dependencies),
    platform: "node",
    format: "esm",
    plugins: [{ name: "racy claim", setup: replace }],
  });
  return join(outdir, "cli.js");
}
