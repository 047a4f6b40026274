import { expect, test } from "vitest";
import { readConfig } from "./read-config";

const ISSUER = "https://id.example.com/realms/acme";
const CLIENT = { HOLDPOINT_OIDC_CLIENT_ID: "id", HOLDPOINT_OIDC_CLIENT_SECRET: "secret" };
const read = (env: Record<string, string>) =>
  readConfig({ DATABASE_URL: "postgresql://unused", HOLDPOINT_SECRET: "s".repeat(16), ...env });

test.each([
  [{ HOLDPOINT_OIDC_ISSUER: ISSUER }, "Set HOLDPOINT_OIDC_CLIENT_ID and HOLDPOINT_OIDC_CLIENT_SECRET too"],
  [{ ...CLIENT, HOLDPOINT_OIDC_ISSUER: " " }, "Set HOLDPOINT_OIDC_ISSUER too"],
  [{ HOLDPOINT_OIDC_NAME: "Acme" }, "only partly set up"],
  [{ HOLDPOINT_OIDC_TRUSTED_DOMAINS: "example.com" }, "only partly set up"],
  [{ HOLDPOINT_OIDC_TRUSTED_DOMAINS: "*.example.com" }, "TRUSTED_DOMAINS: must be email domains"],
  [{ HOLDPOINT_OIDC_TRUSTED_DOMAINS: "kim@example.com" }, "TRUSTED_DOMAINS: must be email domains"],
  [{ HOLDPOINT_PASSWORDS: "off" }, "no way to sign in"],
  [{ HOLDPOINT_PASSWORDS: "no" }, "HOLDPOINT_PASSWORDS: must be on or off"],
  [{ ...CLIENT, HOLDPOINT_OIDC_ISSUER: "id.example.com" }, "HOLDPOINT_OIDC_ISSUER: must be the provider's"],
  [{ ...CLIENT, HOLDPOINT_OIDC_ISSUER: "http://127.0.0.1.example.com" }, "must start with https://"],
  [{ ...CLIENT, HOLDPOINT_OIDC_ISSUER: `${ISSUER}?tenant=1` }, "no query"],
])("%j stops the start", (env, message) => {
  expect(() => read(env)).toThrow(message);
});

test.each([
  ISSUER,
  `${ISSUER}/ `,
  `${ISSUER}/.well-known/openid-configuration`,
  "HTTPS://ID.example.com/realms/acme",
])("%j names the issuer", (text) => {
  expect(read({ ...CLIENT, HOLDPOINT_OIDC_ISSUER: text }).oidc?.issuer).toBe(ISSUER);
});
