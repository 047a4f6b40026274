import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runCli } from "./cli";
import type { Member } from "./member";

/** Exports the audit log and checks it offline, as an auditor would. Gives the command's report. */
export async function verifyLog(admin: Member, publicKey?: string) {
  const folder = await mkdtemp(join(tmpdir(), "holdpoint-export-"));
  try {
    const file = join(folder, "audit.jsonl");
    await writeFile(file, (await admin.send("GET", "audit/export")).text);
    const key = publicKey ?? (await admin.get("audit/key")).public_key;
    return JSON.parse((await runCli(["audit", "verify", file, "--public-key", key, "--json"], {})).stdout);
  } finally {
    await rm(folder, { recursive: true });
  }
}
