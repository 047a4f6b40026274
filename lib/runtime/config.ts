import type { Cidr } from "@/lib/outbound/address";
import { slot } from "./shared";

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
  logLevel: string;
}

export const { get: config, set: setConfig } = slot<Config>("configuration");
