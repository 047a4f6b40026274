import fc from "fast-check";
import { expect, test } from "vitest";
import { showArguments } from "@/lib/engine/shown-args";
import { textOf } from "@/lib/engine/shown-args-fields";
import { MAX_BLOCKS, recognise } from "./recognise";

const CODEX = "*** Begin Patch\n*** Update File: a\n@@\n-x\n+y\n*** End Patch";
const UNIFIED = "--- a/a\n+++ b/a\n@@ -1 +1 @@\n-x\n+y\n";
const HUGE = "line\n".repeat(5000);
const pair = { old_string: "x", new_string: "y" };
const layoutOf = (tool, args, paths = ["$"]) => recognise(tool, showArguments(args, paths));

function describe(tool, args, paths?) {
  const layout = layoutOf(tool, args, paths);
  return (
    layout &&
    [
      ...layout.addresses.map(({ path, fields }) => `${path}=${fields.map(textOf).join("|")}`),
      ...layout.rows.map(({ path }) => path),
      ...layout.blocks.map(({ kind, field }) => `${kind}(${field.path})`),
    ]
      .join(" ")
      .replaceAll("$.", "")
  );
}

test.each([
  ["Edit", { file_path: "a", ...pair, replace_all: true }, "file_path replace_all edit(old_string)"],
  ["Edit", { file_path: "a", old_string: "", new_string: "y" }, "file_path edit(old_string)"],
  ["replace", { file_path: "a", instruction: "i", ...pair }, "file_path instruction edit(old_string)"],
  ["edit", { filePath: "a", oldString: "x", newString: "" }, "filePath edit(oldString)"],
  ["text_editor", { command: "str_replace", old_str: "x", new_str: "y" }, "command edit(old_str)"],
  [
    "MultiEdit",
    { edits: [pair, { ...pair, replace_all: true }] },
    "edits[1].replace_all edit(edits[0].old_string) edit(edits[1].old_string)",
  ],
  [
    "files.edit_file",
    { path: "a", edits: [{ oldText: "x".repeat(300), newText: "y" }], dryRun: false },
    "path dryRun edit(edits[0].oldText)",
  ],
  ["Write", { file_path: "a", content: "x" }, "file_path file(content)"],
  ["apply_patch", { command: CODEX }, "patch(command)"],
  ["apply_patch", { patchText: CODEX }, "patch(patchText)"],
  ["apply_patch", CODEX, "patch($)"],
  ["shell", { command: ["apply_patch", CODEX] }, "command[0] patch(command[1])"],
  ["git.apply", { diff: UNIFIED }, "patch(diff)"],
  ["apply_patch", { input: CODEX }, "patch(input)"],
  ["terminal.type", { input: CODEX }, null],
  ["jobs.dispatch", { command: CODEX }, "bash(command)"],
  ["Bash", { command: UNIFIED }, "bash(command)"],
  ["Bash", { command: "ls", description: "d", ...pair }, "description bash(command) edit(old_string)"],
  ["shell", { command: ["bash", "-lc", "ls"] }, "command[0] command[1] bash(command[2])"],
  ["db.write", { sql: "VACUUM", connection: "prod" }, "connection sql(sql)"],
  ["db.write", { sql: HUGE }, "sql(sql)"],
  ["run", { query: "select *\nfrom t" }, "sql(query)"],
  [
    "email.send",
    { body: "<b>x</b>", bcc: "c", attachments: ["f"], to: ["a, b", "d"], subject: "s", cc: [] },
    "to=a, b|d cc=[] bcc=c attachments subject message(body)",
  ],
  ["slack.post", { channel: "#ops", text: "x" }, "channel=#ops message(text)"],
  ["sendMail", { message: { to: [{ n: 1 }], html: "x" } }, 'message.to={"n":1} message(message.html)'],
  ["payments.transfer", { to: "a", message: "x", amount: 5 }, null],
  ["logs.search", { query: "select a plan" }, null],
  ["notes.read", { path: "a", content: "x" }, null],
  ["Edit", { old_string: "x", new_string: 5 }, null],
  ["Edit", { old_string: "x", new_string: "y", newString: "z" }, null],
  ["Edit", { old_string: "x", nested: { new_string: "y" } }, null],
  ["Edit", { old_string: HUGE, new_string: "y" }, null],
  ["Edit", { old_string: "x", new_string: HUGE }, null],
  ["Write", { file_path: "a", content: HUGE }, null],
  ["apply_patch", { command: CODEX + HUGE }, null],
])("case %#: %s", (tool, args, expected) => expect(describe(tool, args)).toBe(expected));

test("an edit needs both sides to be shown, by whichever paths", () => {
  expect(describe("Edit", pair, ["$.old_string"])).toBeNull();
  expect(describe("Edit", pair, ["$.new_string", "$.old_string"])).toBe("edit(old_string)");
});

test("of many edits the later ones stay rows, and no recipient is dropped", () => {
  const { blocks, rows } = layoutOf("MultiEdit", { edits: Array(100).fill(pair) });
  expect([blocks.length, rows.length]).toEqual([MAX_BLOCKS, 2 * (100 - MAX_BLOCKS)]);
  const to = Array.from({ length: 300 }, (_, n) => `${n}@example.com`);
  expect(layoutOf("email.send", { to, body: "x" }).addresses[0].fields.map(textOf)).toEqual(to);
});

test("every value is drawn exactly once", () => {
  const name = fc.constantFrom(
    ..."old_string new_string newString edits command sql to bcc body message content path x".split(" "),
  );
  const { args } = fc.letrec((tie) => ({
    value: fc.oneof({ maxDepth: 3 }, fc.constant("?"), fc.array(tie("value"), { maxLength: 3 }), tie("args")),
    args: fc.dictionary(name, tie("value"), { maxKeys: 6 }),
  }));
  let recognised = 0;
  const property = fc.property(fc.constantFrom("Edit", "Bash", "mail"), args, (tool, shape) => {
    let count = 0;
    const json = JSON.stringify(shape).replace(/\?/g, () => `v${count++}`);
    const layout = layoutOf(tool, JSON.parse(json));
    if (!layout) return;
    recognised++;
    const drawn = [
      ...layout.addresses.flatMap(({ fields }) => fields),
      ...layout.rows,
      ...layout.blocks.flatMap((block) => (block.kind === "edit" ? [block.field, block.after] : block.field)),
    ];
    expect(drawn.map(textOf).join().match(/v\d+/g).sort()).toEqual(json.match(/v\d+/g).sort());
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
  expect(recognised).toBeGreaterThan(20);
});
