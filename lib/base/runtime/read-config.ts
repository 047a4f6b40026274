import { mkdirSync } from "node:fs";
import { isIPv6 } from "node:net";
import { resolve } from "node:path";
import { getSystemErrorMap } from "node:util";
import envPaths from "env-paths";
import { z } from "zod";
import { parseCidrs } from "@/lib/base/addresses/allow-list";
import type { Config } from "./config";
import { mailConfig, mailVariables } from "./mail-config";
import { proxyConfig } from "./proxy-config";
import { signInConfig, signInVariables } from "./sign-in-config";
import { StartupError } from "./startup-error";
import { storedSecret } from "./stored-secret";

const cidrList = z
  .string()
  .default("")
  .superRefine((text, context) => {
    try {
      parseCidrs(text);
    } catch (error) {
      context.addIssue((error as Error).message);
    }
  });

const POSTGRESQL_URL = /^postgres(ql)?:\/\//;
const PORT = "must be a port number from 1 to 65535";
const environment = z.object({
  HOST: z.string().default("127.0.0.1"),
  PORT: z.coerce.number(PORT).int(PORT).min(1, PORT).max(65535, PORT).default(4653),
  HOLDPOINT_URL: z
    .url({ protocol: /^https?$/, error: "must be an http:// or https:// address", abort: true })
    .refine(
      (url) => new URL(url).pathname === "/",
      "must have no path: give Holdpoint a host name of its own",
    )
    .optional(),
  HOLDPOINT_DATA_DIR: z.string().default(envPaths("holdpoint", { suffix: "" }).data),
  DATABASE_URL: z
    .string()
    .regex(POSTGRESQL_URL, "must be a postgresql:// URL; leave it unset to use SQLite")
    .optional(),
  HOLDPOINT_DIRECT_DATABASE_URL: z.string().regex(POSTGRESQL_URL, "must be a postgresql:// URL").optional(),
  HOLDPOINT_SECRET: z
    .string()
    .min(16, "must have 16 characters or more; try `openssl rand -hex 32`")
    .optional(),
  HOLDPOINT_OUTBOUND_ALLOW: cidrList,
  HOLDPOINT_TRUSTED_PROXIES: cidrList,
  HOLDPOINT_SLACK_API_URL: z
    .url({ protocol: /^https?$/, error: "must be an http:// or https:// address" })
    .default("https://slack.com/api"),
  HOLDPOINT_METRICS_TOKEN: z
    .string()
    .regex(/^[!-~]{16,}$/, "must have 16 characters or more, and no spaces; try `openssl rand -hex 32`")
    .optional(),
  HOLDPOINT_LOG_LEVEL: z.enum(["debug", "info", "warn", "error", "silent"]).default("info"),
  ...signInVariables.shape,
  ...mailVariables.shape,
});

function inDataFolder<T>(dataDir: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const cause = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
    if (!cause) throw error;
    throw new StartupError(`Cannot use the data folder ${dataDir}: ${cause}.`);
  }
}

export function localUrl(host: string, port: number): string {
  if (host === "0.0.0.0" || host === "::") return `http://127.0.0.1:${port}`;
  return `http://${isIPv6(host) ? `[${host}]` : host}:${port}`;
}

/**
 * Reads the environment, and makes the data folder and its secret if SQLite needs them. A command that works on
 * data made earlier says `existingData`, since no new secret could open that.
 */
export function readConfig(env: Record<string, string | undefined>, { existingData = false } = {}): Config {
  const set = Object.entries(env).map(([name, value]) => [name, value?.trim() || undefined]);
  const { data, error } = environment.safeParse(Object.fromEntries(set));
  if (error)
    throw new StartupError(error.issues.map(({ path, message }) => `${path.join()}: ${message}`).join("\n"));
  if (data.DATABASE_URL && !data.HOLDPOINT_SECRET) {
    throw new StartupError(
      "HOLDPOINT_SECRET is required with DATABASE_URL. Make one with `openssl rand -hex 32`.",
    );
  }
  const signIn = signInConfig(data);
  const mail = mailConfig(data);
  const proxy = proxyConfig(env);
  const dataDir = resolve(data.HOLDPOINT_DATA_DIR);
  if (!data.DATABASE_URL && !existingData)
    inDataFolder(dataDir, () => mkdirSync(dataDir, { recursive: true, mode: 0o700 }));
  return {
    host: data.HOST,
    port: data.PORT,
    url: new URL(data.HOLDPOINT_URL ?? localUrl(data.HOST, data.PORT)).origin,
    dataDir,
    databaseUrl: data.DATABASE_URL ?? null,
    directDatabaseUrl: data.HOLDPOINT_DIRECT_DATABASE_URL ?? null,
    databaseSchema: null,
    secret: data.HOLDPOINT_SECRET ?? inDataFolder(dataDir, () => storedSecret(dataDir, !existingData)),
    outboundAllow: parseCidrs(data.HOLDPOINT_OUTBOUND_ALLOW),
    proxy,
    trustedProxies: data.HOLDPOINT_TRUSTED_PROXIES.split(/[\s,]+/).filter(Boolean),
    slackApiUrl: data.HOLDPOINT_SLACK_API_URL.replace(/\/$/, ""),
    mail,
    metricsToken: data.HOLDPOINT_METRICS_TOKEN ?? null,
    logLevel: data.HOLDPOINT_LOG_LEVEL,
    ...signIn,
  };
}
