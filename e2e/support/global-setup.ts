import type { TestProject } from "vitest/node";
import { startCluster } from "./postgres";
import { startServer, type ServerAddress } from "./server";
import type { Database } from "./storage";
import { setUpOwner, type Owner } from "./workspace";

declare module "vitest" {
  interface ProvidedContext {
    database: Database;
    clusterUrl: string | undefined;
    server: ServerAddress;
    owner: Owner;
  }
}

/** Starts the one server that a project's tests share. */
export default async function setup(project: TestProject) {
  const database = project.name as Database;
  const cluster =
    database === "postgresql" && !process.env.TEST_DATABASE_URL ? await startCluster() : undefined;
  const clusterUrl = cluster?.url ?? process.env.TEST_DATABASE_URL;
  let server: Awaited<ReturnType<typeof startServer>> | undefined;
  async function teardown() {
    await server?.stop();
    await cluster?.remove();
  }

  try {
    server = await startServer({ database, clusterUrl });
    project.provide("database", database);
    project.provide("clusterUrl", clusterUrl);
    project.provide("server", { url: server.url, env: server.env, certificate: server.certificate });
    project.provide("owner", await setUpOwner(server));
  } catch (error) {
    await teardown();
    throw error;
  }
  return teardown;
}
