import type { Cidr } from "@/lib/base/addresses/allow-list";
import { slot } from "./shared";

export interface OidcConfig {
  /** With no trailing slash. */
  issuer: string;
  clientId: string;
  clientSecret: string;
  name: string;
  /** Lower-case email domains whose addresses need no claim that they are verified. */
  trustedDomains: string[];
}

export interface ProxyServer {
  origin: string;
  /** The value of the Proxy-Authorization header. */
  authorization: string | null;
}

export interface HostPattern {
  /** `*`, a lower-case name that also covers its subdomains, or an address range. */
  host: string;
  port: number | null;
}

/** The proxies for outbound requests. */
export interface ProxyConfig {
  https: ProxyServer | null;
  http: ProxyServer | null;
  /** Hosts that are reached without a proxy. */
  direct: HostPattern[];
  /** Names that the proxy looks up, so that the address guard never sees their addresses. */
  resolves: HostPattern[];
}

export interface MailConfig {
  host: string;
  port: number;
  /** TLS from the first byte, or whether to use STARTTLS. */
  tls: "implicit" | "required" | "optional" | "off";
  auth: { user: string; pass: string } | null;
  from: { name: string; address: string };
}

export interface Config {
  host: string;
  port: number;
  /** The public origin, with no trailing slash. */
  url: string;
  dataDir: string;
  databaseUrl: string | null;
  /** The same database without its pooler, for LISTEN. */
  directDatabaseUrl: string | null;
  /** Where PostgreSQL has the tables. Null until `openDatabase` has found out. */
  databaseSchema: string | null;
  secret: string;
  outboundAllow: Cidr[];
  proxy: ProxyConfig;
  trustedProxies: string[];
  slackApiUrl: string;
  mail: MailConfig | null;
  metricsToken: string | null;
  logLevel: string;
  /** For a person at a terminal, in place of JSON lines. */
  plainLog?: boolean;
  oidc: OidcConfig | null;
  passwords: boolean;
}

export const { get: config, set: setConfig } = slot<Config>("configuration");
