import { expect, test } from "vitest";
import { identityOf } from "./identity-of";

const OTHER = "kim@example.org";
const TRUSTED = "Kim@Example.com";

test.each([
  [OTHER, {}, false],
  [OTHER, { email_verified: true }, true],
  [OTHER, { email_verified: true, xms_edov: false }, true],
  [OTHER, { xms_edov: true }, true],
  [OTHER, { xms_edov: "true" }, true],
  [OTHER, { xms_edov: "1" }, true],
  [OTHER, { xms_edov: false }, false],
  [OTHER, { xms_edov: "0" }, false],
  [OTHER, { xms_edov: true, email_verified: false }, false],
  [TRUSTED, {}, true],
  [TRUSTED, { email_verified: false }, true],
  [TRUSTED, { xms_edov: false }, false],
  ["kim@sub.example.com", {}, false],
  ["kim@notexample.com", {}, false],
  ["kim@example.com.example.org", {}, false],
  ["kim@example.org@example.com", {}, false],
  ["\u212Aim@example.com", {}, false],
  [undefined, { xms_edov: true, preferred_username: TRUSTED }, false],
])("with example.com trusted, %s and %j is accepted: %s", (email, claims, accepted) => {
  const identity = identityOf({ iss: "issuer", sub: "kim", email, ...claims }, ["example.com"]);
  expect(identity?.email).toBe(accepted ? email.toLowerCase() : undefined);
});
