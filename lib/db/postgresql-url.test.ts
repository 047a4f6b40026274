import pg from "pg";
import { expect, test } from "vitest";
import { readPostgresqlUrl } from "./postgresql-url";

// Any readable file will do, since nothing connects.
const ROOT = `sslrootcert=${import.meta.filename}`;

/** What `pg` would check of the server, which rests on how it reads a URL. */
function checks(query: string): string {
  const { connectionString, isUnverified } = readPostgresqlUrl(`postgresql://db/holdpoint?${query}`);
  const { ssl } = new pg.Client({ connectionString }) as { ssl };
  if (!ssl) return "no TLS";
  if (ssl.rejectUnauthorized === false) return isUnverified ? "nothing, and says so" : "nothing";
  return ssl.checkServerIdentity ? "authority" : "authority and host";
}

test.each([
  ["sslmode=disable", "no TLS"],
  ["sslmode=require", "nothing, and says so"],
  ["sslmode=require&uselibpqcompat=true", "nothing, and says so"],
  ["sslmode=no-verify", "nothing"],
  [`sslmode=require&${ROOT}`, "authority"],
  [`sslmode=verify-ca&${ROOT}`, "authority"],
  ["sslmode=verify-ca", "authority and host"],
  ["sslmode=prefer", "authority and host"],
  ["sslmode=verify-full", "authority and host"],
  [`sslmode=verify-full&${ROOT}`, "authority and host"],
  ["sslmode=require&sslrootcert=system", "authority and host"],
  ["ssl=true", "authority and host"],
  [ROOT, "authority and host"],
])("%s checks %s", (query, checked) => expect(checks(query)).toBe(checked));

test("Holdpoint's own parameters are taken out, and the rest stays as written", () => {
  const url = "postgresql://me:5%@/db?schema=a%20b&host=/run/postgresql&statement_timeout=9";
  expect(readPostgresqlUrl(url)).toMatchObject({
    connectionString: "postgresql://me:5%@/db?host=/run/postgresql",
    schema: "a b",
    timeoutsMs: { statement_timeout: 9, idle_in_transaction_session_timeout: 30_000 },
  });
  expect(() => readPostgresqlUrl("postgresql://db?statement_timeout=1;x")).toThrow("milliseconds");
});
