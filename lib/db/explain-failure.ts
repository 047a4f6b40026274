// One sentence for each way in which a database can fail to open. None quotes a URL, which may hold a password.
import { StartupError } from "@/lib/base/runtime/startup-error";

type Failure = Error & { code?: string; syscall?: string };

const UNTRUSTED =
  "name its certificate authority with sslrootcert, and use the host name that is in its certificate";
const POSTGRESQL_REMEDIES: [codeOrMessage: RegExp, remedy: string][] = [
  [
    /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH|ETIMEDOUT|timeout expired/,
    "check the host and port, and that it is running",
  ],
  [/^28P01|password|SASL/, "check the user and password"],
  [/^3D000/, "create it, or correct its name"],
  [/^42501/, "the role needs USAGE and CREATE on a schema that exists, and must own Holdpoint's tables"],
  [/does not support SSL/, "turn TLS on there, or set sslmode=disable"],
  [/no encryption|SSL off|SSL required/, "check pg_hba.conf, and whether it needs an sslmode"],
  [/CERT|UNABLE_TO_VERIFY/, UNTRUSTED],
  [/^25006/, "connect to the primary"],
  [/^53100/, "its disk is full"],
];

/** Prisma puts the query above the cause. */
function causeOf({ message, code }: Failure): string {
  return (message.trim().split("\n").at(-1) || String(code)).replace(/\.$/, "");
}

export function explainPostgresql(
  error: unknown,
  lead = "Cannot use the database in DATABASE_URL",
): StartupError {
  const failure = error as Failure;
  const remedy = POSTGRESQL_REMEDIES.find(([test]) => test.test(`${failure.code} ${failure.message}`))?.[1];
  return new StartupError(`${lead}: ${causeOf(failure)}${remedy ? `; ${remedy}` : ""}.`);
}

export function explainConnection(variable: string, url: string, error: unknown): StartupError {
  // Such a URL is read with part of its password as the host or the database, which the error would name.
  const isMisread = /^\w+:\/\/[^/?#]*(\/[^?]*|#.*|\?[^=]*)@/.test(url);
  if (!isMisread && (error as Failure).code !== "ERR_INVALID_URL")
    return explainPostgresql(error, `Cannot connect to the PostgreSQL server in ${variable}`);
  return new StartupError(`${variable} is not a valid URL: percent-encode any of / ? # @ in its password.`);
}

export function explainSqlite(dataDir: string, error: unknown): StartupError {
  const failure = error as Failure;
  const code = failure.code ?? "";
  const remedy = /^SQLITE_(NOTADB|CORRUPT)/.test(code)
    ? "restore a backup"
    : code.startsWith("SQLITE_BUSY")
      ? "another program is writing to it"
      : "check that the disk is not full, and that this user may write to the file and its folder";
  return new StartupError(`Cannot use the database in ${dataDir}: ${causeOf(failure)}; ${remedy}.`);
}
