import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { Agent } from "../../e2e/support/agent";
import { Api } from "../../e2e/support/api";
import { finish } from "../../e2e/support/cli";
import { PASSWORD, signIn, withSession } from "../../e2e/support/member";
import { freePort, until } from "../../e2e/support/wait";
import { compileAgent } from "./project";

const EMAIL = "admin@example.com";
const PAGES = ["/", "/events", "/insights", "/policies", "/audit", "/connect", "/settings"];
const CALL = { tool_name: "db.write", arguments: { connection: "prod" } };

/** It compiles only if the types are there and are not `any`. */
const AGENT = `import { guard } from "holdpoint/client";

const write = guard("db.write", (args: { connection: string }) => "wrote to " + args.connection);
const result: string = await write({ connection: "prod" });
console.log(result);
// @ts-expect-error
export const wrong = () => write({ connection: 1 });
`;

async function fetchConsole(url: string, cookie: string): Promise<void> {
  const files = new Set(["/api/openapi.json", "/icons/badge.png", "/sw.js"]);
  for (const path of PAGES) {
    const { status, text } = await new Api(url, { cookie }).send("GET", path);
    assert.equal(status, 200, `${path} answered ${status}`);
    for (const [, file = ""] of text.matchAll(/(?:src|href)="(\/[^"]+\.\w+(?:\?[^"]*)?)"/g)) files.add(file);
  }
  // A set's loop also visits what is added to it: here, the fonts that a style sheet names.
  for (const file of files) {
    const { status, text } = await new Api(url).send("GET", file);
    assert.equal(status, 200, `${file} answered ${status}`);
    if (!file.endsWith(".css")) continue;
    for (const [, font = ""] of text.matchAll(/url\(([^)]+\.woff2)\)/g))
      files.add(new URL(font, url + file).pathname);
  }
  for (const kind of [".js", ".css", ".woff2"]) {
    assert(
      [...files].some((file) => file.endsWith(kind)),
      `The pages name no ${kind} file.`,
    );
  }
  console.log(`${PAGES.length} pages and ${files.size} files were served.`);
}

/** Sets up a new server by its link, and takes one call of the SDK from hold to claim. */
async function tryServer(project: string, setupLink: string): Promise<void> {
  const { origin: url, hash } = new URL(setupLink);
  await new Api(url).post("/api/setup", {
    token: hash.slice(1),
    workspace: "Acme",
    email: EMAIL,
    password: PASSWORD,
  });
  const cookie = await signIn(url, EMAIL);
  await fetchConsole(url, cookie);

  const admin = withSession(url, cookie);
  assert((await admin.get("/api/me/devices")).public_key, "No keys were made for Web Push.");
  const { key } = await admin.post("keys", { name: "agent", scopes: ["gateway"] });
  compileAgent(project, AGENT);
  const env = { NODE_ENV: "production", HOLDPOINT_URL: url, HOLDPOINT_KEY: key } as const;
  const agent = finish(spawn(process.execPath, ["agent.js"], { cwd: project, env }));
  const { id } = await until("the hold", async () => (await admin.list("firewall/approvals"))[0]);
  await admin.approve(id);
  assert.deepEqual(await agent, { code: 0, stdout: "wrote to prod\n", stderr: "" });
  assert((await admin.get(`firewall/approvals/${id}`)).claimed_at, "The approval was not claimed.");
  assert.equal((await new Agent(url, key).retry(id, CALL)).verdict, "pending_approval");
  console.log("The typed SDK's call was held, approved and run, and its replay was held again.");
}

/** Runs the `holdpoint` command that npm put in the project. */
export async function tryInstalled(project: string): Promise<void> {
  const env = {
    PATH: process.env.PATH,
    PORT: String(await freePort()),
    HOLDPOINT_DATA_DIR: join(project, "data"),
    HOLDPOINT_LOG_LEVEL: "warn",
  };
  const server = spawn(join(project, "node_modules/.bin/holdpoint"), ["serve"], {
    cwd: project,
    env: env as unknown as NodeJS.ProcessEnv,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const closed = once(server, "close");
  let output = "";
  server.stdout.on("data", (chunk) => (output += chunk));
  try {
    await tryServer(
      project,
      await until("the set-up link", () => output.match(/http\S+\/setup#\S+/)?.[0] ?? "", 60_000),
    );
  } finally {
    server.kill();
    await closed;
  }
}
