import Sqlite from "libsql";
import { expect, onTestFinished, test } from "vitest";
import { column } from "./sqlite-file";
import { sqliteRowJson } from "./sqlite-row-json";

const CELLS = [null, 7, 'a "text"', '{"json":"stays text"}', 1.5];

test.each([1, 63, 64, 127, 300])("a row of %i columns is read whole", (count) => {
  const row = Object.fromEntries(Array.from({ length: count }, (_, at) => [`c${at}`, CELLS[at % 5]]));
  const names = Object.keys(row);
  const connection = new Sqlite(":memory:");
  onTestFinished(() => void connection.close());
  connection.exec(`CREATE TABLE wide (${names})`);
  connection.prepare(`INSERT INTO wide VALUES (${names.map(() => "?")})`).run(Object.values(row));

  const [text] = column<string>(connection, `SELECT json_group_array(${sqliteRowJson(names)}) FROM wide`);

  expect(JSON.parse(text)).toEqual([row]);
});
