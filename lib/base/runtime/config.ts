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

export interface Config {
  host: string;
  port: number;
  /** The public origin, with no trailing slash. */
  url: string;
  dataDir: string;
  databaseUrl: string | null;
  secret: string;
  outboundAllow: Cidr[];
  trustedProxies: string[];
  slackApiUrl: string;
  metricsToken: string | null;
  logLevel: string;
  oidc: OidcConfig | null;
  passwords: boolean;
}

export const { get: config, set: setConfig } = slot<Config>("configuration");
