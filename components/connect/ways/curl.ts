import type { Snippet, SnippetContext } from "./snippet";

export function curlSnippet({ url, key }: SnippetContext, ...headers: string[]): string {
  return [
    `curl ${url}/api/v1/firewall/evaluate`,
    ...[`Authorization: Bearer ${key}`, "Content-Type: application/json", ...headers].map(
      (header) => `-H "${header}"`,
    ),
    `-d '{"tool_name":"db.write","arguments":{"connection":"prod"}}'`,
  ].join(" \\\n  ");
}

export const curl: Snippet = {
  id: "curl",
  label: "curl",
  steps: [
    {
      text: "Ask before each tool call. Run the tool only on allow, audit or sanitize.",
      code: (context) => curlSnippet(context),
    },
    {
      text: "On pending_approval, wait for the decision, using the reply's approval_id.",
      code: ({ url, key }) =>
        `curl "${url}/api/v1/firewall/approvals/$APPROVAL_ID?wait=60" \\\n  -H "Authorization: Bearer ${key}"`,
    },
    {
      text: "Once it is approved, send the same call with that id. It is allowed once.",
      code: (context) => curlSnippet(context, "X-OrcaRouter-Firewall-Approval: $APPROVAL_ID"),
    },
  ],
};
