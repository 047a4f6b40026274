import { Api, type HeaderMap } from "./api";

export const PASSWORD = "correct horse battery";

/** A member, by token or by session. Paths are relative to /api/workspace/. */
export class Member extends Api {
  constructor(url: string, headers: HeaderMap) {
    super(`${url}/api/workspace/`, headers);
  }

  approve(id: string, reason?: string) {
    return this.call("PATCH", `firewall/approvals/${id}`, { decision: "approved", reason });
  }

  /** Approves with other values, by their paths. As JSON text, they keep their digits. */
  edit(id: string, edits: object | string) {
    const json = typeof edits === "string" ? edits : JSON.stringify(edits);
    return this.call("PATCH", `firewall/approvals/${id}`, `{"decision":"approved","edits":${json}}`);
  }

  reject(id: string, reason?: string) {
    return this.call("PATCH", `firewall/approvals/${id}`, { decision: "rejected", reason });
  }

  grant(id: string, grant: object) {
    return this.call("PATCH", `firewall/approvals/${id}`, { decision: "approved", grant });
  }

  /** Makes a token of this member's. Only a session may. */
  async createToken(scopes = ["manage", "decide"]) {
    const { token } = await this.post("tokens", { name: scopes.join(" and "), scopes });
    return withToken(new URL(this.base).origin, token);
  }
}

export const withToken = (url: string, token: string) =>
  new Member(url, { authorization: `Bearer ${token}` });

/** A browser's requests: `cookie` is a Cookie header. Without a workspace id, the account's first. */
export const withSession = (url: string, cookie: string, workspaceId?: number) =>
  new Member(url, {
    cookie,
    origin: url,
    ...(workspaceId && { "x-holdpoint-workspace": String(workspaceId) }),
  });

const cookiesOf = (headers: Headers) =>
  headers.getSetCookie().map((cookie) => cookie.split(";")[0] as string);

/** Posts one of next-auth's forms, with the CSRF token that it asks for. */
async function postAuthForm(
  url: string,
  action: string,
  fields: Record<string, string>,
  cookies: string[] = [],
) {
  const auth = new Api(`${url}/api/auth/`);
  const csrf = await auth.send("GET", "csrf");
  const form = new URLSearchParams({ ...fields, csrfToken: csrf.body.csrfToken, json: "true" });
  return auth.send("POST", action, form.toString(), {
    "content-type": "application/x-www-form-urlencoded",
    cookie: [...cookies, ...cookiesOf(csrf.headers)].join("; "),
  });
}

/** Gives the session's Cookie header, or next-auth's name for the failure. */
export async function trySignIn(url: string, email: string, password = PASSWORD) {
  const reply = await postAuthForm(url, "callback/credentials", { email, password });
  return {
    cookie: cookiesOf(reply.headers).find((cookie) => cookie.includes("session")),
    error: new URL(reply.body.url).searchParams.get("error"),
    headers: reply.headers,
  };
}

/** Gives the session's Cookie header. */
export async function signIn(url: string, email: string, password = PASSWORD) {
  const { cookie, error } = await trySignIn(url, email, password);
  if (!cookie) throw new Error(`${email} could not sign in: ${error}`);
  return cookie;
}

export async function signOut(url: string, cookie: string) {
  await postAuthForm(url, "signout", {}, [cookie]);
}
