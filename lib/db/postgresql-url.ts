import { StartupError } from "@/lib/base/runtime/startup-error";

const DEFAULT_TIMEOUTS_MS = {
  statement_timeout: 25_000,
  /** An instance that freezes or vanishes inside a transaction keeps a workspace locked no longer than this. */
  idle_in_transaction_session_timeout: 30_000,
};

export interface PostgresqlUrl {
  /** For `pg`, without the parameters that Holdpoint applies itself. */
  connectionString: string;
  schema: string | null;
  timeoutsMs: typeof DEFAULT_TIMEOUTS_MS;
  /** Encrypted, but to whichever server answers. */
  isUnverified: boolean;
}

type Changes = Record<string, string | null>;

/** `pg` verifies fully in every mode, unless it is told to follow libpq. */
function tlsChanges(parameters: URLSearchParams): Changes {
  const [mode, root] = [parameters.get("sslmode"), parameters.get("sslrootcert")];
  if (root === "system") return { sslrootcert: null, sslmode: "verify-full" };
  if (parameters.has("uselibpqcompat")) return {};
  if (mode === "require" || (mode === "verify-ca" && root)) return { uselibpqcompat: "true" };
  // Named outright, so that `pg` prints no warning about them.
  return mode === "prefer" || mode === "verify-ca" ? { sslmode: "verify-full" } : {};
}

/** Edits the text, because `URL` refuses a socket's address and `pg` decodes some encodings twice. */
function changed(query: string, changes: Changes): string {
  const kept = query.split("&").filter((pair) => pair && !Object.hasOwn(changes, pair.split("=")[0] ?? ""));
  const added = Object.entries(changes).flatMap(([name, value]) =>
    value === null ? [] : `${name}=${value}`,
  );
  return [...kept, ...added].join("&");
}

function timeout(parameters: URLSearchParams, name: keyof typeof DEFAULT_TIMEOUTS_MS): number {
  const text = parameters.get(name);
  if (!text) return DEFAULT_TIMEOUTS_MS[name];
  if (/^\d{1,9}$/.test(text)) return Number(text);
  throw new StartupError(`${name} in the database's URL must be a number of milliseconds.`);
}

export function readPostgresqlUrl(url: string): PostgresqlUrl {
  const [, address = "", given = ""] = /^([^?]*)\??(.*)$/s.exec(url) ?? [];
  const parameters = new URLSearchParams(given);
  const own = { schema: null, statement_timeout: null, idle_in_transaction_session_timeout: null };
  const query = changed(given, { ...own, ...tlsChanges(parameters) });
  return {
    connectionString: query ? `${address}?${query}` : address,
    schema: parameters.get("schema") || null,
    timeoutsMs: {
      statement_timeout: timeout(parameters, "statement_timeout"),
      idle_in_transaction_session_timeout: timeout(parameters, "idle_in_transaction_session_timeout"),
    },
    isUnverified: parameters.get("sslmode") === "require" && !parameters.get("sslrootcert"),
  };
}
