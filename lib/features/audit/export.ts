import { ReadableStream } from "node:stream/web";
import { z } from "zod";
import { stringifyJson } from "@/lib/base/json/write";
import { idParameter } from "@/lib/base/wire/fields";
import { now } from "@/lib/db/client";
import { readChecked } from "./chain";
import { ChainCheck } from "./check";
import type { LogRecord } from "./checkpoint";
import { CSV_HEADER, toCsv } from "./csv";
import { signNewEntries } from "./sign";
import { signerOf } from "./signer";
import { forgetStatus } from "./status";

export const exportQuery = z.strictObject({
  format: z
    .string()
    .trim()
    .toLowerCase()
    .pipe(z.enum(["jsonl", "csv"]))
    .default("jsonl"),
  workspace: idParameter.optional().describe("For a download link, which cannot name it in a header."),
});

const toJsonl = (records: LogRecord[]): string =>
  records.map((record) => `${stringifyJson(record)}\n`).join("");

const FORMATS = {
  jsonl: { mediaType: "application/x-ndjson", header: "", write: toJsonl },
  csv: { mediaType: "text/csv", header: CSV_HEADER, write: toCsv },
};

/** Streams the log as it stands now. A broken one is exported too, as evidence, but gets no signed end. */
export async function exportAudit(
  workspaceId: number,
  { format }: z.output<typeof exportQuery>,
): Promise<Response> {
  const { mediaType, header, write } = FORMATS[format];
  const signer = signerOf(workspaceId);
  const at = now();
  const log = await signNewEntries(workspaceId);

  async function* chunks(): AsyncGenerator<Buffer> {
    const check = new ChainCheck(signer.publicKey);
    if (header) yield Buffer.from(header);
    for await (const records of readChecked(workspaceId, log, check)) yield Buffer.from(write(records));
    if (check.problem) forgetStatus(workspaceId);
    else yield Buffer.from(write([signer.sign("end", log.head, at)]));
  }

  const name = `holdpoint-audit-${workspaceId}-${at.toISOString().slice(0, 10)}.${format}`;
  return new Response(ReadableStream.from(chunks()) as BodyInit, {
    headers: {
      "Content-Type": `${mediaType}; charset=utf-8`,
      "Content-Disposition": `attachment; filename="${name}"`,
      "Cache-Control": "no-store",
      "X-Content-Type-Options": "nosniff",
    },
  });
}
