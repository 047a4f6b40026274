import type { request as httpRequest } from "node:http";
import type { Fetch } from "@/lib/client/options";

/** Node's own `fetch` takes longer to load than the rest of the hook takes to run. */
export const lightFetch: Fetch = async (url, { method, headers, body, signal }) => {
  const { request } = process.getBuiltinModule(url.startsWith("https:") ? "https" : "http") as {
    request: typeof httpRequest;
  };
  return new Promise((resolve, reject) => {
    const sent = request(url, { method, headers, signal }, (response) => {
      let text = "";
      response
        .setEncoding("utf8")
        .on("data", (chunk: string) => (text += chunk))
        .on("error", reject)
        .on("end", () => resolve({ status: response.statusCode ?? 0, text: async () => text }));
    });
    sent.on("error", reject).end(body);
  });
};
