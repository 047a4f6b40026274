import { api } from "./api";

/** A whole list, for where part of it would mislead. */
export async function everyRow<Row>(path: string, cursor = ""): Promise<Row[]> {
  const page = await api.get<{ data: Row[]; next_cursor: string | null }>(path, { limit: 200, cursor });
  return page.next_cursor ? [...page.data, ...(await everyRow<Row>(path, page.next_cursor))] : page.data;
}
