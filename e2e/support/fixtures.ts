import { inject, onTestFinished, test as base } from "vitest";
import type { Agent } from "./agent";
import type { Json } from "./api";
import { checkEveryReply } from "./check-replies";
import type { Member } from "./member";
import { startReceiver, type Receiver } from "./receiver";
import { startServer, type ServerOptions } from "./server";
import { addWorkspace, setUpOwner, type Workspace } from "./workspace";

export const database = inject("database");
export const sharedServer = inject("server");

await checkEveryReply(sharedServer.url);

/** A new workspace on the shared server. */
export const freshWorkspace = (options?: Parameters<typeof addWorkspace>[2]) =>
  addWorkspace(sharedServer, inject("owner"), options);

/** A server on this project's database for one test alone: for restarts, logs and outages. */
export async function ownServer(options: ServerOptions = {}) {
  const server = await startServer({ database, clusterUrl: inject("clusterUrl"), ...options });
  onTestFinished(server.stop);
  return server;
}

/** The same, with a workspace that has the example rule, and an agent. */
export async function ownGate(options?: ServerOptions) {
  const server = await ownServer(options);
  const workspace = await addWorkspace(server, await setUpOwner(server));
  const rule = await workspace.addRule();
  return { server, workspace, rule, admin: workspace.admin, agent: await workspace.addAgent() };
}

interface Fixtures {
  /** New for each test, with no policy. */
  workspace: Workspace;
  admin: Member;
  /** The example rule, which holds `prodWrite()`. */
  rule: Json;
  /** An agent under that rule. */
  agent: Agent;
  /** Gets the workspace's webhooks. */
  receiver: Receiver;
}

/** A test names the fixtures it wants, and only those are made. */
export const test = base.extend<Fixtures>({
  // eslint-disable-next-line no-empty-pattern -- Vitest reads a fixture's needs from this pattern
  workspace: async ({}, use) => use(await freshWorkspace()),
  admin: ({ workspace }, use) => use(workspace.admin),
  rule: async ({ workspace }, use) => use(await workspace.addRule()),
  agent: async ({ workspace, rule: _rule }, use) => use(await workspace.addAgent()),
  receiver: async ({ workspace }, use) => {
    const receiver = await startReceiver(sharedServer);
    await workspace.notify(receiver);
    await use(receiver);
    await receiver.stop();
  },
});

export const times = <T>(count: number, task: (index: number) => Promise<T>) =>
  Promise.all(Array.from({ length: count }, (_, index) => task(index)));
