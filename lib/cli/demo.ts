import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createKey } from "@/lib/access/keys";
import { createUser } from "@/lib/access/users";
import { foundWorkspace } from "@/lib/access/workspaces";
import { COMMAND_LINE } from "@/lib/audit/record";
import { hashPassword } from "@/lib/crypto/password";
import { write } from "@/lib/db/write";
import { readConfig } from "@/lib/runtime/read-config";
import { startServer } from "@/lib/server/start";
import { runDemoAgent } from "./demo-agent";
import { stopOnSignal } from "./serve";

const EMAIL = "demo@example.com";

export async function demo(): Promise<void> {
  const dataDir = mkdtempSync(join(tmpdir(), "holdpoint-demo-"));
  process.on("exit", () => rmSync(dataDir, { recursive: true, force: true }));
  // Only where to listen is taken from the environment, so that the demo cannot touch real data.
  const config = readConfig({ HOST: process.env.HOST, PORT: process.env.PORT, HOLDPOINT_DATA_DIR: dataDir });
  stopOnSignal(await startServer(config));

  const password = randomBytes(8).toString("hex");
  const passwordHash = await hashPassword(password);
  const workspaceId = await write(async (access) => {
    const admin = await createUser(access.db, EMAIL, "Demo admin", passwordHash);
    return foundWorkspace(access, { name: "Demo", admin, starter: true, actor: COMMAND_LINE });
  });
  const { key } = await createKey(
    { workspaceId, actor: COMMAND_LINE },
    { name: "support-agent", scopes: ["gateway"] },
  );

  console.log(`The demo is listening at ${config.url}\n  Email:    ${EMAIL}\n  Password: ${password}`);
  console.log("Sign in and decide the held calls. Ctrl-C stops the demo and deletes its data.\n");
  await runDemoAgent(config.url, key);
}
