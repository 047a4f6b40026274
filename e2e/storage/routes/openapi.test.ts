import { expect, test } from "vitest";
import { successSchemas } from "../../releases/interfaces/replies";
import { Api } from "../../support/api";
import { sharedServer } from "../../support/fixtures";
import { sendJson, standIn } from "../../support/stand-in";
import { findRoutes } from "./find-routes";

const fetchDocument = () => new Api(sharedServer.url).get("/api/openapi.json");

test("the OpenAPI document lists every route that keys, tokens and callbacks reach", async () => {
  const { openapi, paths } = await fetchDocument();
  const documented = Object.entries(paths).flatMap(([path, item]) =>
    Object.keys(item).map((method) => `${method.toUpperCase()} ${path.replace(/\{(\w+)\}/g, ":$1")}`),
  );

  expect(openapi).toMatch(/^3\.1\./);
  expect(findRoutes()).toEqual(expect.arrayContaining(documented));
  expect(documented).toEqual(
    expect.arrayContaining(findRoutes().filter((route) => /\/api\/(v1|workspace)\b/.test(route))),
  );
});

test("it gives the schemas that validate requests", async () => {
  const { paths } = await fetchDocument();
  const { schema } =
    paths["/api/workspace/firewall/approvals/{id}"].patch.requestBody.content["application/json"];

  expect(schema).toMatchObject({
    required: ["decision"],
    properties: { decision: { enum: ["approved", "rejected"] } },
  });
  expect(paths["/api/v1/firewall/approvals/{id}"].get.parameters).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ name: "id", in: "path" }),
      expect.objectContaining({ name: "wait", in: "query" }),
    ]),
  );
});

test("it names each reply's schema, and lets replies gain fields", async () => {
  const document = await fetchDocument();
  const { schemas } = document.components;

  for (const [route, schema] of successSchemas(document))
    expect.soft(schema, route).toEqual({ $ref: expect.stringMatching(/^#\/components\/schemas\/[A-Z]\w+$/) });
  expect(schemas.ApprovalPage.properties.data.items).toEqual({ $ref: "#/components/schemas/Approval" });
  expect(JSON.stringify(schemas)).not.toContain('"additionalProperties":false');
});

const ACCOUNT = { id: 1, email: "a@example.com", name: "A", has_password: true, workspaces: [] };
const HOME = { id: 1, name: "Acme", role: "admin" };

test.for<[string, number, object, string]>([
  ["an undocumented field", 200, { ...ACCOUNT, age: 3 }, "age"],
  ["an undocumented field further in", 200, { ...ACCOUNT, workspaces: [{ ...HOME, age: 3 }] }, "age"],
  ["a missing field", 200, { ...ACCOUNT, email: undefined }, "email"],
  ["a null", 200, { ...ACCOUNT, name: null }, "name"],
  ["an undocumented value", 200, { ...ACCOUNT, workspaces: [{ ...HOME, role: "owner" }] }, "role"],
  ["an undocumented status", 201, ACCOUNT, "201 is not documented"],
  ["an error without a code", 401, { error: { message: "No.", type: "authentication_error" } }, "error.code"],
])("any test fails on a reply with %s", async ([, status, body, finding]) => {
  const url = await standIn((response) => sendJson(response, body, status));
  const failure = await new Api(url).send("GET", "/api/me").catch((error) => error.message);
  expect(failure.split("\n").slice(1, -1).join()).toContain(finding);
});
