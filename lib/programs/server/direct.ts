import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { apiListener, isApiPath, runRoute } from "./api";
import { pagesListener, type PagesOptions } from "./pages";

/** Answers every request on this thread. `idOf` gives a request's id. */
export function directListener(
  idOf: (request: IncomingMessage, response: ServerResponse, route: string) => string,
  options: PagesOptions,
): RequestListener {
  const api = apiListener((routed) => runRoute(routed, idOf(routed.incoming, routed.outgoing, routed.path)));
  const pages = pagesListener(options);
  return (request, response) =>
    isApiPath(request.url ?? "")
      ? api(request, response)
      : pages(request, response, idOf(request, response, "console"));
}
