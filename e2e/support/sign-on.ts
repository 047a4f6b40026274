import { fetch, type Dispatcher, type RequestInit } from "undici";

interface Options {
  /** May edit each address before it is visited. */
  alter?: (address: URL) => void;
  dispatcher?: Dispatcher;
}

/** Follows the redirects as a new browser would, up to the first page. */
export async function followSignOn(url: string, { alter, dispatcher }: Options = {}) {
  const jar = new Map<string, string>();
  const visit = async (address: string | URL, init?: RequestInit) => {
    const cookie = [...jar.values()].join("; ");
    const response = await fetch(address, { ...init, dispatcher, redirect: "manual", headers: { cookie } });
    for (const line of response.headers.getSetCookie()) jar.set(line.split("=")[0], line.split(";")[0]);
    return response;
  };
  const { csrfToken } = (await (await visit(`${url}/api/auth/csrf`)).json()) as { csrfToken: string };
  const body = new URLSearchParams({ csrfToken, callbackUrl: "/approvals/some-id" });
  let response = await visit(`${url}/api/auth/signin/oidc`, { method: "POST", body });
  for (;;) {
    const address = new URL(response.headers.get("location") as string, response.url);
    if (address.origin === url && !address.pathname.startsWith("/api/")) {
      const cookie = [...jar.values()].find((pair) => pair.startsWith("holdpoint.session")) ?? "";
      return { address, cookie, error: address.searchParams.get("error") };
    }
    alter?.(address);
    response = await visit(address);
  }
}
