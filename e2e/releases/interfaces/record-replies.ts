import { Api, onReply } from "../../support/api";
import { routeFinder } from "../../support/documented-replies";
import { startMailServer } from "../../support/mail-server";
import { startServer } from "../../support/server";
import { startSlack } from "../../support/slack";
import { callEveryRoute } from "./call-every-route";
import type { Recording } from "./replies";
import { addValue } from "./reply-fields";

/** Serves a build, by default this one, and notes the fields of each route's successes. */
export async function recordReplies(cli?: string): Promise<Recording> {
  const [slack, mail] = [await startSlack(), await startMailServer()];
  try {
    const server = await startServer({ cli, env: { ...slack.env, ...mail.env } });
    try {
      return await record(server.url, () => callEveryRoute(server, slack.addTeam().settings));
    } finally {
      await server.stop();
    }
  } finally {
    slack.stop();
    await mail.stop();
  }
}

async function record(origin: string, makeRequests: () => Promise<void>) {
  const routeOf = routeFinder(await new Api(origin).get("/api/openapi.json"));
  const recording: Recording = {};
  const stop = onReply((exchange) => {
    const { url, reply } = exchange;
    const route = url.origin === origin && reply.status < 300 && reply.body && routeOf(exchange);
    if (route) addValue((recording[route.name] ??= {}), reply.body);
  });
  await makeRequests().finally(stop);
  return recording;
}
