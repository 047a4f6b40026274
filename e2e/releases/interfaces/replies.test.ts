import { beforeAll, describe, expect, test } from "vitest";
import { Api, type Json } from "../../support/api";
import { sharedServer } from "../../support/fixtures";
import { RELEASES, storedJson } from "../stored";
import { openApiBreaks } from "./openapi";
import { recordReplies } from "./record-replies";
import { recordingBreaks, successSchemas, unsentFields, type Recording } from "./replies";

const document = await new Api(sharedServer.url).get("/api/openapi.json");

describe("today's real replies", () => {
  let today: Recording;
  beforeAll(async () => void (today = await recordReplies()));

  test("include a success from every route that has a schema for one", () => {
    // Whether that route answers with JSON or with a stream is for the MCP SDK to choose.
    const routes = [...successSchemas(document).keys()].filter(
      (route) => route !== "POST /api/v1/firewall/mcp",
    );
    expect(Object.keys(today).sort()).toEqual(routes.sort());
  });

  test.for(RELEASES)("have every field that %s sent", (release) => {
    expect(unsentFields(storedJson(release, "replies.json"), today)).toEqual([]);
  });
});

test.for(RELEASES)("the reply schemas have every field that %s sent, with its type", (release) => {
  expect(recordingBreaks(storedJson(release, "replies.json"), document)).toEqual([]);
});

describe("the comparisons", () => {
  type Edit = (key: Json, edited: Json) => unknown;
  const LIST = "GET /api/workspace/keys";
  const setPrefix =
    (schema: object): Edit =>
    (key) =>
      (key.properties.prefix = schema);
  const remove: Edit = (key) => delete key.properties.prefix;
  const add: Edit = (key) => {
    key.properties.colour = { type: "string" };
    key.required.push("colour");
  };

  function edited(edit: Edit) {
    const copy = structuredClone(document);
    edit(copy.components.schemas.Key, copy);
    return copy;
  }

  test.for<[string, Edit, string | RegExp]>([
    ["removed", remove, `${LIST} 200 $.data[].prefix: removed`],
    ["of another type", setPrefix({ type: "integer" }), "$.data[].prefix: may now be number"],
    ["nullable", setPrefix({ type: ["string", "null"] }), "$.data[].prefix: may now be null"],
    ["free-form", setPrefix({}), "$.data[].prefix: may now be any"],
    [
      "optional",
      (key) => key.required.splice(key.required.indexOf("prefix"), 1),
      "prefix: may now be absent",
    ],
    [
      "removed from errors",
      (_key, { components }) => delete components.schemas.Error.properties.error.properties.code,
      `${LIST} default $.error.code: removed`,
    ],
    [
      "sent as text",
      (_key, { paths }) => (paths["/api/workspace/keys"].get.responses[200].content = { "text/csv": {} }),
      `${LIST} 200: no longer gives application/json`,
    ],
    ["added", add, /^$/],
    ["never null any more", (key) => (key.properties.owner_email = { type: "string" }), /^$/],
  ])("of documents: a field that is %s", ([, edit, finding]) => {
    expect(openApiBreaks(document, edited(edit)).join("\n")).toMatch(finding);
  });

  test.for<[string, Edit, string | RegExp]>([
    ["removed", remove, `${LIST} $.data[].prefix: removed`],
    ["of another type", setPrefix({ type: "integer" }), `${LIST} $.data[].prefix: is no longer string`],
    ["added", add, /^$/],
  ])("with a recording: a field that is %s", ([, edit, finding]) => {
    expect(recordingBreaks(storedJson("0.1.0", "replies.json"), edited(edit)).join("\n")).toMatch(finding);
  });
});
