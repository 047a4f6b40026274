import { startCluster } from "../e2e/support/postgres";
import { startServer, type Server } from "../e2e/support/server";
import type { Database, Env } from "../e2e/support/storage";
import { addWorkspace, HOLD_PROD_WRITES, setUpOwner, type Workspace } from "../e2e/support/workspace";

const clause = (path: string, op: string, value: unknown): object => ({ clauses: [{ path, op, value }] });

/** 100 rules. A `db.write` meets the clauses of 18 before the one that holds it or the last, which allows it. */
export const RULES = [
  ...Array.from({ length: 80 }, (_, n) => ({
    tool_name_glob: n % 2 ? `service${n}.*` : `service${n}.write`,
    verdict: "deny",
    args_match: clause("$.amount", "gt", n),
  })),
  ...Array.from({ length: 9 }, (_, n) => ({
    tool_name_glob: "db.*",
    verdict: "deny",
    args_match: clause("$.connection", "eq", `frozen${n}`),
  })),
  ...Array.from({ length: 9 }, (_, n) => ({
    tool_name_glob: "*",
    verdict: "deny",
    args_match: clause("$.sql", "contains", `DROP TABLE t${n}`),
  })),
  { ...HOLD_PROD_WRITES, show_args: ["$"] },
  { tool_name_glob: "db.*", verdict: "allow" },
];

/** Runs `work` against the built server, with durable commits and that policy. */
export async function withGate(
  database: Database,
  work: (server: Server, workspace: Workspace) => Promise<void>,
  env: Env = {},
  cli?: string,
): Promise<void> {
  const cluster =
    database === "postgresql" && !process.env.TEST_DATABASE_URL
      ? await startCluster({ durable: true })
      : null;
  const server = await startServer({ database, clusterUrl: cluster?.url, env, cli });
  try {
    // Not by the CLI, which would migrate another build's database.
    const workspace = await addWorkspace(server, await setUpOwner(server));
    await workspace.admin.post("firewall/policies/apply", {
      policy: { name: "Bench", is_default: true, rules: RULES },
    });
    await work(server, workspace);
  } finally {
    await server.stop();
    await cluster?.remove();
  }
}
