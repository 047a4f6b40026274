/** A function takes at most 127 arguments, and each column takes two. */
const COLUMNS_PER_CALL = 63;

/** SQLite's expression for a row as a JSON object, however many columns it has. */
export function sqliteRowJson(columns: string[]): string {
  const pairs = (from: number, prefix: string): string =>
    columns
      .slice(from, from + COLUMNS_PER_CALL)
      .map((name) => `'${prefix}${name}', "${name}"`)
      .join();
  let json = `json_object(${pairs(0, "")})`;
  for (let from = COLUMNS_PER_CALL; from < columns.length; from += COLUMNS_PER_CALL)
    json = `json_insert(${json}, ${pairs(from, "$.")})`;
  return json;
}
