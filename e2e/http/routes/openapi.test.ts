import { expect, test } from "vitest";
import { Api } from "../../support/api";
import { sharedServer } from "../../support/fixtures";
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
