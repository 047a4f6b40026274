import { runCli } from "./cli";
import { newInstance } from "./instance";
import { createCertificate, type Certificate } from "./receiver";
import { createStorage, type Database, type Env } from "./storage";
import { until } from "./wait";

/** What clients need of a server. Plain data, so that it can be handed to another process. */
export interface ServerAddress {
  url: string;
  env: Env;
  certificate: Certificate;
}

export interface ServerOptions {
  database?: Database;
  /** The PostgreSQL cluster to make a database in: by default TEST_DATABASE_URL, else a throwaway one. */
  clusterUrl?: string;
  env?: Env;
  /** Another build's entry point. */
  cli?: string;
}

export type Server = Awaited<ReturnType<typeof startServer>>;

/** Serves the built product on a free port and an empty database. */
export async function startServer({ database = "sqlite", clusterUrl, env: extra, cli }: ServerOptions = {}) {
  const [storage, certificate] = await Promise.all([
    createStorage(database, clusterUrl),
    createCertificate(),
  ]);
  const trust = { HOLDPOINT_OUTBOUND_ALLOW: "127.0.0.1/32", NODE_EXTRA_CA_CERTS: certificate.certFile };
  const instance = await newInstance({ ...storage.env, ...trust, ...extra }, cli);
  const instances = [instance];

  async function stop() {
    await Promise.all(instances.map(({ kill }) => kill()));
    await Promise.all([storage.remove(), certificate.remove()]);
  }

  const findSetupLink = () =>
    instance
      .output()
      .match(/https?:\/\/\S+\/setup#[\w.-]+/g)
      ?.at(-1);
  try {
    await instance.start();
    await until("the set-up link", findSetupLink);
  } catch (error) {
    await stop();
    throw error;
  }

  return {
    ...instance,
    certificate: { certFile: certificate.certFile, keyFile: certificate.keyFile },
    dataDir: storage.dataDir,
    /** The one-time link that the first start printed. */
    setupLink: findSetupLink() as string,
    cli: (args: string[], changes: Env = {}) => runCli(args, { ...instance.env, ...changes }),
    /** One more instance on the same database and under the same public address. */
    async addInstance() {
      const other = await newInstance({ HOLDPOINT_URL: instance.url, ...instance.env }, cli);
      instances.push(other);
      await other.start();
      return other;
    },
    /** Ends every instance and deletes the data. */
    stop,
  };
}
