import { Api, onReply } from "./api";
import { replyChecker } from "./documented-replies";
import { otherBuilds } from "./instance";

/** From now on, a request of this process fails if its reply is not as this server's OpenAPI document says. */
export async function checkEveryReply(serverUrl: string) {
  const differenceOf = replyChecker(await new Api(serverUrl).get("/api/openapi.json"));
  onReply((exchange) => {
    const { method, url, reply } = exchange;
    const difference = !otherBuilds.has(url.origin) && differenceOf(exchange);
    if (!difference) return;
    throw new Error(
      `${method} ${url.pathname} answered ${reply.status}, and not as its OpenAPI document says:\n${difference}\n${reply.text.slice(0, 2000)}`,
    );
  });
}
