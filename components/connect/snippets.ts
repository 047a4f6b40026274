import { useViewer } from "@/components/shell/viewer";

export interface SnippetContext {
  /** This server's public address. */
  url: string;
  /** A key that was just made, or the shell variable that stands for one. */
  key: string;
}

export interface Snippet {
  id: string;
  label: string;
  steps: { text: string; code: (context: SnippetContext) => string }[];
}

export function useSnippetContext(): SnippetContext {
  return { url: useViewer().workspace.url ?? "", key: "$HOLDPOINT_KEY" };
}

export function curlSnippet({ url, key }: SnippetContext, ...headers: string[]): string {
  return [
    `curl ${url}/api/v1/firewall/evaluate`,
    ...[`Authorization: Bearer ${key}`, "Content-Type: application/json", ...headers].map(
      (header) => `-H "${header}"`,
    ),
    `-d '{"tool_name":"db.write","arguments":{"connection":"prod"}}'`,
  ].join(" \\\n  ");
}

export const SNIPPETS: Snippet[] = [
  {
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
  },
];
